import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseJson } from '../../core/json';
import type { ModelEvent } from '../../core/model';
import { cutsOf } from '../testing/cuts';
import { collect, readTool, setUp } from '../testing/harness';
import { readLooseMarkup } from './loose-markup';
import { extractTextCalls } from './text-calls';

async function* answering(pieces: string[]): AsyncGenerator<ModelEvent> {
  for (const text of pieces) yield { type: 'answer', text };
  yield { type: 'end', reason: 'complete', calls: [] };
}

const loose = (pieces: string[]) => collect(readLooseMarkup(answering(pieces), [readTool]));
const asked = (pieces: string[]) => collect(extractTextCalls(answering(pieces), [readTool], 'asked'));

const xml = '<function=read><parameter=path>x</parameter></function>';
const json = '<tool_call>{"name":"read","arguments":{"path":"x"}}</tool_call>';
const readX = { name: 'read', arguments: '{"path":"x"}' };

test.each(['chat', 'ollama'] as const)('%s reads think tags and a call out of the answer', async (protocol) => {
  const { server, ask } = await setUp(protocol);
  server.reply({ text: `<think>a</think>b${xml}`, pieceLength: 3 });
  server.reply({ text: 'a</think>b', pieceLength: 3 });
  expect(await ask()).toMatchObject({
    reasoning: 'a',
    answer: 'b',
    calls: [readX],
    warnings: [expect.stringContaining('as text')],
  });
  expect(await ask()).toMatchObject({ reasoning: 'a', answer: 'b' });
});

test('an answer that follows the server’s own reasoning is never reclassified', async () => {
  const { server, ask } = await setUp('chat');
  server.reply({ reasoning: 'a', text: '</think>\nClose it with </think>.' });
  expect(await ask()).toMatchObject({ reasoning: 'a', answer: 'Close it with </think>.' });
});

test.each([
  ['\n<think>a `</think>\n\nb', { reasoning: 'a `', answer: 'b', calls: [] }],
  ['<think>never closed </thi', { reasoning: 'never closed </thi', answer: '', calls: [] }],
  [`<think>${json}</think>b`, { reasoning: json, answer: 'b', calls: [] }],
  [`${json}</think>b`, { answer: 'b', calls: [] }],
  [`\`\`\`\ncode\n\`\`\`\n${json}\n${xml}`, { answer: '```\ncode\n```\n', calls: [readX, readX] }],
  [
    '<tool_call>\n<function=read>\n<parameter=path>\n12\n</parameter>\n<parameter=lines>\n12\n</parameter>\n</function>\n</tool_call>',
    { answer: '', calls: [{ arguments: '{"path":"12","lines":12}' }] },
  ],
  ['<function=read>{"path":"x"}</function>', { answer: '', calls: [readX] }],
  [json.replace('"x"', '"} </tool_call>"'), { answer: '', calls: [{ arguments: '{"path":"} </tool_call>"}' }] }],
])('reads %j', async (text, expected) => {
  expect(await loose([text])).toMatchObject(expected);
});

test.each([
  '```html\n<think>a</think>\n```\nb',
  'Close it with `</think>`.',
  'Write <think>a</think> first.',
  `\`\`\`\`\n\`\`\`\n${xml}\n\`\`\`\``,
  `1. ~~~\n   ${json}\n   ~~~`,
  `Like \`${xml}\`.`,
  xml.replace('read', 'unknown'),
  '<tool_call>{"name":"read", oops}</tool_call> and a < b <',
  'A call looks like <tool_call>{"name":"read", …}</tool_call>',
  'The form is:\n<tool_call>{"name":"NAME", "arguments": …}</tool_call>',
  'It starts with\n<tool_call>',
])('leaves %j as it is', async (text) => {
  expect(await loose([text])).toMatchObject({ answer: text, reasoning: '', calls: [] });
});

test.each([
  ['<tool_call>{"name":"read", oops}</tool_call>', 'read'],
  ['<tool_call>{"name":"read","arguments":{"pa', 'read'],
  ['<function=read><parameter=path>x', 'read'],
  ['<tool_call>{"path":"x"}</tool_call>', ''],
])('in the envelope, %j is a call whose arguments do not parse', async (text, name) => {
  const { answer, calls } = await asked([text]);
  expect([answer, calls.map((call) => call.name)]).toEqual(['', [name]]);
  expect(() => JSON.parse(calls[0].arguments)).toThrow(SyntaxError);
});

test.each([
  ['<tool_call>{"name":"read", oops}</tool_call>\n', [false]],
  ['<tool_call>\n{"name":"read","arguments":{"pa', [false]],
  ['<function=read><parameter=path>x', [false]],
  [`<tool_call>{"name":"read", oops}</tool_call>\n${json}`, [false, true]],
  [`${json}<tool_call>{"name":"read", oops}</tool_call>`, [true, false]],
])('with native tools, %j at the end of an answer is a call too, so that the model is told', async (text, parse) => {
  const { answer, calls, warnings } = await loose([...`I will look.\n${text}`]);
  expect([answer, warnings.length]).toEqual(['I will look.\n', 1]);
  expect(calls.map((call) => [call.name, parseJson(call.arguments) !== undefined])).toEqual(
    parse.map((parses) => ['read', parses]),
  );
});

const nameless = ['<tool_call>', '<tool_call>\n</tool_call>', '<tool_call>\nread("x")\n</tool_call>', '<function=>x'];

test.each(nameless)('in the envelope, %j is a call of no tool, so that the model is told', async (text) => {
  const { answer, calls } = await asked([...`I will look.\n${text}`]);
  expect(answer).toContain('I will look.');
  expect(calls).toMatchObject([{ name: '' }]);
  expect((await asked([`${json}\n${text}`])).calls).toMatchObject([readX]);
});

test.each([...nameless, '<tool_call>{"path":"x"}</tool_call>', xml.replace('read', 'unknown')])(
  'with native tools, %j stays text, and the user is told that nothing ran',
  async (text) => {
    expect(await loose([...`I will look.\n${text}`])).toMatchObject({
      answer: `I will look.\n${text}`,
      calls: [],
      warnings: [expect.stringContaining('Nothing was run')],
    });
  },
);

test.each([loose, asked])('a tag within a sentence, or in code, is no failed call', async (read) => {
  const text = 'Calls go in <tool_call> tags:\n```\n<tool_call>\n```';
  expect(await read([text])).toMatchObject({ answer: text, calls: [], warnings: [] });
});

test.each([
  '<tool_call>{"name":"read", oops}',
  '<tool_call>\n{"name":"read","arguments":{"path":"x"}',
  '<tool_call>{"name":"read","arguments":{"path":"a {\n}\n\nb"}',
  '<function=read>\n<parameter=path>x</parameter>',
])('%j, which is never closed, leaves what follows it alone', async (text) => {
  const withProse = await asked([`${text}\n\nThen {we} shall see.`]);
  expect(withProse).toMatchObject({ answer: '\n\nThen {we} shall see.', calls: [{ name: 'read' }] });
  expect(withProse.calls[0].arguments).not.toContain('shall see');
  for (const read of [loose, asked]) {
    expect(await read([`${text}\n${json}`])).toMatchObject({ answer: '', calls: [{ name: 'read' }, readX] });
  }
});

test('markup within a call that is cut short is not run', async () => {
  const { calls } = await asked([`<function=write><parameter=content>Like so: ${json}`]);
  expect(calls.map(({ name }) => name)).toEqual(['write']);
});

test.each(['the rest of the file', 'Call <tool_call>{"name":"read"} like so', `${json}\nand so on"}}</tool_call>`])(
  'a brace that ends a line within a string does not end the call, before %j',
  async (rest) => {
    const { calls } = await asked([`<tool_call>{"name":"write","arguments":{"content":"if (a === \\") {\n}\n${rest}`]);
    expect(calls).toMatchObject([{ name: 'write', arguments: expect.stringContaining(rest.slice(0, 20)) }]);
  },
);

test.each([
  `<tool_call>{"name":"write","arguments":{"content":"Call\n${json}\nlike so"}}</tool_call>`,
  `<function=write><parameter=content>Call\n${json}`,
  `Next: <tool_call>{"name":"read","arguments":{"path":"Call\n${xml}"}}</tool_call>`,
  `<tool_call>\n{"name":"write","arguments":{"content":"${xml}"}}</tool_call>`,
])('with native tools, a call that is quoted in %j stays text with it', async (text) => {
  expect(await loose([...text])).toMatchObject({
    answer: text,
    calls: [],
    warnings: [expect.stringContaining('Nothing was run')],
  });
});

test('with native tools, a call after markup that stays text is still one', async () => {
  const unread = '<tool_call>{"name":"write", oops}</tool_call>';
  expect(await loose([`${unread}\n${json}`])).toMatchObject({ answer: unread, calls: [readX] });
});

test.each([loose, asked])('the closing tag of a quoted call does not end the broken one around it', async (read) => {
  const { calls } = await read([`<tool_call>{"name":"read","arguments":{"path":"\n${json}\n${xml}\n"}}</tool_call>`]);
  expect(calls.map((call) => parseJson(call.arguments))).toEqual([undefined]);
});

test.each([
  `<tool_call>\nwrite("${xml}")\n</tool_call>`,
  `Saving: <tool_call>write("${xml}")</tool_call>`,
  `<tool_call>\n<invoke name="write">\n${json}\n</invoke></tool_call>`,
  `<tool_call>[{"name":"write","arguments":{"content":"\n${json}\n${json}"}}]</tool_call>`,
  `<tool_call>{"name":"write","arguments":{"content":"End with </tool_call>\n${json}"}}</tool_call>`,
])('in either mode, the call that is quoted in %j is not run', async (text) => {
  for (const read of [loose, asked]) expect((await read([text])).calls.map(({ name }) => name)).not.toContain('read');
});

test.each([1, 2])('a parameter that quotes %i whole calls is not cut short, and none of them runs', async (count) => {
  const quoted = '<function=read>\n<parameter=path>x</parameter>\n</function>\n'.repeat(count);
  const text = `<function=read>\n<parameter=path>\nLike so:\n${quoted}</parameter>\n</function>`;
  for (const read of [loose, asked]) {
    const { calls } = await read([text]);
    expect(calls.map((call) => parseJson(call.arguments))).toEqual([undefined]);
  }
});

test('prose that names a tag does not keep the call after it from running', async () => {
  expect((await loose([`I will call <function=read> now.\n${xml}`])).calls).toMatchObject([readX]);
});

test.each([loose, asked])('a tag that is doubled, or closed, quotes nothing', async (read) => {
  for (const before of ['<tool_call>', '<tool_call>read("x")</tool_call>']) {
    expect((await read([`${before}\n${json}`])).calls).toMatchObject([readX]);
  }
});

test.each([loose, asked])('after fifty broken calls, the rest of a reply is text', async (read) => {
  const broken = '<tool_call>{"name":"read", oops}</tool_call>';
  const { answer, calls } = await read([broken.repeat(2000) + json]);
  expect(calls).toHaveLength(50);
  expect(answer).toBe(broken.repeat(1950) + json);
  expect((await read([broken.repeat(49) + json.repeat(100)])).calls).toHaveLength(149);
});

test('a call that comes after too many stray tags is not passed over in silence', async () => {
  const text = `${'a <tool_call> tag, '.repeat(50)}\n${json}`;
  expect(await loose([text])).toMatchObject({ answer: text, warnings: [expect.stringContaining('Nothing was run')] });
  expect(await asked([text])).toMatchObject({ answer: text, calls: [{ name: '' }] });
});

test('a result that the model made up is dropped, with all that follows', async () => {
  expect(await asked([`${json}\n<tool_result name="read">42</tool_result> It is 42. ${xml}`])).toMatchObject({
    answer: '',
    calls: [readX],
  });
});

test.each([loose, asked])('the outcome does not depend on how the text is cut', async (read) => {
  const tags = ['<think>', '</think>', '<tool_call>', '</tool_call>', '<function=', '<tool_result', xml, json];
  const parts = fc.array(fc.constantFrom(...tags, '<', '`', '```', '~~~', '\n', '\n', ' ', 'a', '{'), {
    maxLength: 10,
  });
  const property = fc.asyncProperty(
    parts.chain((list) => cutsOf(list.join(''))),
    async (pieces) => {
      expect(await read(pieces)).toEqual(await read([pieces.join('')]));
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 1500 });
});

const MARKS = ['<tool_call>', '</tool_call>', '<function=', '</function>', '<tool_result', '```', '`', '\n', ' '];
const awkward = fc.string({ unit: fc.constantFrom(...MARKS, ...'{}"\\<>aé😀') });

test.each([loose, asked])('calls come back as they were written, whatever their values hold', async (read) => {
  const forms = [
    (path: string) => `<tool_call>\n${JSON.stringify({ name: 'read', arguments: { path } })}\n</tool_call>`,
    (path: string) =>
      `<tool_call>\`\`\`json\n${JSON.stringify({ name: 'read', parameters: { path } })}\n\`\`\`</tool_call>`,
    (path: string) => `<function=read>${JSON.stringify({ path })}</function>`,
    (path: string) =>
      `<tool_call>\n<function=read>\n<parameter=path>\n${path}\n</parameter>\n</function>\n</tool_call>`,
  ];
  const written = fc.array(fc.record({ path: awkward, form: fc.nat(forms.length - 1) }), { maxLength: 3 });
  const property = fc.asyncProperty(written, async (calls) => {
    const reply = await read([['First.', ...calls.map(({ path, form }) => forms[form](path)), 'Last.'].join('\n')]);
    expect(reply.calls.map((call) => JSON.parse(call.arguments))).toEqual(calls.map(({ path }) => ({ path })));
    expect(reply.answer).toMatch(/^First\.\n+Last\.$/);
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});

test('markup that holds no call stays in the answer, to the letter', async () => {
  const property = fc.asyncProperty(awkward.chain(cutsOf), async (pieces) => {
    expect(await loose(pieces)).toMatchObject({ answer: pieces.join(''), reasoning: '', calls: [] });
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});
