import { describe, expect, it } from 'vitest';
import type { ServerOptions } from '../../../../e2e/servers/script';
import { modelHost, modelServer } from '../../../testing/model-host';
import { Models } from '../../models/models';
import { QuietModels } from '../../models/quiet-models';
import type { CompletionSettings } from './completer';
import { completerRig } from './testing/completer-rig';

async function rigFor(profile: object = {}, options: ServerOptions = {}, settings: Partial<CompletionSettings> = {}) {
  const server = await modelServer(options);
  const own = { id: 'test', provider: 'openai-compatible', model: 'test-model', baseUrl: server.origin, ...profile };
  const { host, prompts } = modelHost({ profiles: [own] });
  const models = new Models(host);
  const quiet = new QuietModels(host, models);
  const rig = completerRig((maxTokens) => quiet.resolve(undefined, maxTokens), { delayMs: 0, ...settings });
  // A test's keys come at once, and are no pace to wait for.
  const at: typeof rig.at = (text, more) => rig.at(text, { isAsking: true, ...more });
  const sent = () => JSON.stringify(server.requests.at(-1)?.body);
  return { rig, at, server, sent, prompts, models };
}

const SERVERS: [name: string, profile: object, options: ServerOptions, protocol: string, body: object][] = [
  ['Chat Completions', {}, {}, 'chat', { max_tokens: 128, reasoning_effort: 'none' }],
  ['Responses', { api: 'responses' }, {}, 'responses', { max_output_tokens: 128 }],
  ['Anthropic', { provider: 'anthropic' }, {}, 'anthropic', { max_tokens: 128 }],
  ['Ollama’s chat', { provider: 'ollama' }, {}, 'ollama', { think: false, options: { num_predict: 128 } }],
  [
    'Ollama’s fill-in-the-middle',
    { provider: 'ollama' },
    { dialects: ['fills'] },
    'generate',
    { prompt: 'let a = ', suffix: '\nlet b;', options: { num_predict: 128, num_ctx: 32_768 } },
  ],
  [
    'llama.cpp’s fill-in-the-middle',
    {},
    { dialects: ['llama-cpp', 'fills'] },
    'infill',
    { input_prefix: 'let a = ', input_suffix: '\nlet b;', n_predict: 128 },
  ],
];

describe.each(SERVERS)('%s', (_, profile, options, protocol, body) => {
  it('completes with a bounded reply, and looks the model up once', async () => {
    const { at, server } = await rigFor(profile, options);
    server.replyAlways({ text: '1 + 2;' });
    expect(await at('let a = ‸\nlet b;')).toEqual({ text: '1 + 2;', replaces: 0 });
    expect(server.requests).toMatchObject([{ protocol, body }]);
    const lookups = server.lookups.length;
    expect(await at('let c = ‸')).toMatchObject({ text: '1 + 2;' });
    expect(server.lookups).toHaveLength(lookups);
    expect(server.rejections).toEqual([]);
  });

  it('hangs up on a stale request, which is no failure', async () => {
    const { rig, at, server } = await rigFor(profile, options);
    const reply = server.reply({ text: 'first second', holdAfter: 'first' });
    const stale = at('let a = ‸');
    await reply.held;
    rig.cancel();
    await reply.hungUp;
    expect(await stale).toBeUndefined();
    expect(rig.shown).toEqual([]);
  });

  it('drops the fragment of a reply that reached its limit', async () => {
    const { at, server } = await rigFor(profile, options);
    server.reply({ text: '1;\nlet b =', finish: 'output-limit' });
    expect(await at('let a = ‸')).toMatchObject({ text: '1;' });
  });

  it('pauses after a failure, and logs nothing that the server quotes', async () => {
    const { rig, at, server } = await rigFor(profile, options);
    server.reply({ status: 503, message: 'Cannot take "let a".' });
    expect(await at('let a = ‸')).toBeUndefined();
    expect(await rig.at('let a = 1‸')).toBeUndefined();
    expect(server.requests).toHaveLength(1);
    expect(rig.lines).toEqual([expect.stringMatching(/^\S+ is overloaded or unavailable\. Suggestions pause for 5 s/)]);
  });
});

it('chats with a llama.cpp whose model cannot fill, and tries that only once', async () => {
  const { rig, at, server } = await rigFor({}, { dialects: ['llama-cpp'] });
  server.replyAlways({ text: '1;' });
  expect([await at('let a = ‸'), await at('let b = ‸')]).toMatchObject([{ text: '1;' }, { text: '1;' }]);
  expect(server.requests.map(({ protocol }) => protocol)).toEqual(['infill', 'chat', 'chat']);
  expect(rig.shown).toEqual([]);
});

it('leaves room for a model that must reason, and says so when that is not enough', async () => {
  const { rig, at, server } = await rigFor({ model: 'gpt-6' });
  server.reply({ reasoning: 'Hm.', finish: 'output-limit' });
  expect(await at('let a = ‸')).toBeUndefined();
  expect(server.requests[0].body).toMatchObject({ reasoning_effort: 'low', max_tokens: 1152 });
  expect(rig.shown).toEqual([expect.stringContaining('used up its tokens before it began to answer')]);
});

it('hangs up on a server that ignores the limit', async () => {
  const { at, server } = await rigFor({}, {}, { maxTokens: 16 });
  const reply = server.reply({ text: `${'a();\n'.repeat(100)}end more`, holdAfter: 'end' });
  expect((await at('let a;\n‸')).text.length).toBeLessThan(140);
  await reply.hungUp;
});

it('sends the user’s prompt and no more text than the bounds, in whole characters', async () => {
  const settings = { systemPrompt: 'Be brief.', maxPrefixCharacters: 101, maxSuffixCharacters: 101 };
  const { at, server } = await rigFor({}, {}, settings);
  server.reply({ text: 'a' });
  await at(`${'😀'.repeat(500)}‸${'😀'.repeat(500)}`);
  expect(server.requests[0].body.messages).toEqual([
    { role: 'system', content: 'Be brief.' },
    { role: 'user', content: `File: src/a.ts\nLanguage: typescript\n\n${'😀'.repeat(50)}<|cursor|>${'😀'.repeat(50)}` },
  ]);
});

it('sends a notebook’s other cells, less those with a secret or in a language that is off', async () => {
  const { at, server } = await rigFor({ provider: 'ollama' }, { dialects: ['fills'] }, { languages: { sql: false } });
  server.reply({ text: 'head()' });
  const above = [
    { isCode: true, languageId: 'python', text: 'key = "-----BEGIN PRIVATE KEY-----"' },
    { isCode: true, languageId: 'sql', text: 'select pay from staff' },
    { isCode: true, languageId: 'python', text: 'df = load()' },
    { isCode: false, languageId: 'markdown', text: 'Sales\nby month' },
  ];
  await at('df.‸', {
    languageId: 'python',
    cells: { above, below: [{ isCode: true, languageId: 'python', text: 'plot(df)' }] },
  });
  expect(server.requests[0].body).toMatchObject({
    prompt: '# Sales\n# by month\n\n# %%\ndf = load()\n\n# %%\ndf.',
    suffix: '\n\n# %%\nplot(df)',
  });
});

describe('reuse', () => {
  it('lasts while the user types through a completion, or takes some of that back', async () => {
    const { at, server } = await rigFor({}, {}, { maxPrefixCharacters: 100, maxSuffixCharacters: 100 });
    server.replyAlways({ text: 'add(a, b);' });
    const typed = (text: string) => at(`${'// above\n'.repeat(30)}x = ${text}${'\n// below'.repeat(30)}`);
    await typed('‸');
    expect(await typed('ad‸')).toEqual({ text: 'd(a, b);', replaces: 0 });
    expect(await typed('a‸')).toEqual({ text: 'dd(a, b);', replaces: 0 });
    expect(await typed('add(‸)')).toEqual({ text: 'a, b);', replaces: 1 });
    expect(await typed('add(a, b)‸')).toEqual({ text: ';', replaces: 0 });
    expect(server.requests).toHaveLength(1);
  });

  it.each(['x = s‸', 'y = a‸', 'x = a‸ // note', 'x = add(a, b);‸', 'x =‸'])('ends at %s', async (text) => {
    const { at, server } = await rigFor();
    server.replyAlways({ text: 'add(a, b);' });
    await at('x = ‸');
    await at(text);
    expect(server.requests).toHaveLength(2);
  });

  it('covers an empty answer, and a file with Windows line endings', async () => {
    const { at, server, sent } = await rigFor();
    server.reply({ text: '```\n```' });
    expect([await at('a‸'), await at('a‸')]).toEqual([undefined, undefined]);
    server.reply({ text: 'b\nc' });
    expect(await at('a\r\n‸', { lineEnding: '\r\n' })).toMatchObject({ text: 'b\r\nc' });
    expect(await at('a\r\nb\r\n‸', { lineEnding: '\r\n' })).toMatchObject({ text: 'c' });
    expect(sent()).not.toContain('\\r');
    expect(server.requests).toHaveLength(2);
  });
});

it('contacts no server for a refused file, a key near the cursor, a word’s middle or an empty file', async () => {
  const { rig, at, server } = await rigFor();
  await at(`${'// above\n'.repeat(300)}key = \`-----BEGIN PRIVATE KEY-----\n‸`);
  await at('‸');
  await rig.at('wo‸rd');
  rig.clearance = { refusal: '.env may hold secrets.' };
  await at('A=‸');
  expect([...server.requests, ...server.lookups]).toEqual([]);
  expect(rig.lines).toEqual(['No completion: The text may hold secrets.', 'No completion: .env may hold secrets.']);
});

it.each([
  [{ provider: 'transformers', model: 'a/b', revision: 'a'.repeat(40), baseUrl: undefined }, 'runs in the chat’s page'],
  [{ provider: 'vscode-lm', model: 'a/b', baseUrl: undefined }, 'has no permission'],
  [{ id: 'other' }, 'The model "test" is not set up.'],
])('asks the user for nothing with the profile %j', async (profile, problem) => {
  const { rig, at, prompts } = await rigFor(profile);
  expect(await at('a‸')).toBeUndefined();
  expect(rig.shown).toEqual([expect.stringContaining(problem)]);
  expect(prompts).toEqual([]);
});

it('neither asks for a missing key nor contacts the server that needs it', async () => {
  const server = await modelServer();
  // Spelled so, the test's own server is not known to be on loopback, and so needs a key.
  const { rig, at, prompts } = await rigFor({ baseUrl: server.origin.replace('127.0.0.1', '[::ffff:127.0.0.1]') });
  expect(await at('a‸')).toBeUndefined();
  expect(rig.shown).toEqual([expect.stringContaining('needs an API key. Store one with /connect')]);
  expect([...prompts, ...server.requests, ...server.lookups]).toEqual([]);
});

it('uses the key that is stored now', async () => {
  const { at, server, models } = await rigFor();
  server.replyAlways({ text: '#' });
  const owner = models.profileFor({}).server;
  await models.keys.store(owner, { key: 'first' });
  await at('a‸');
  await models.keys.remove(owner);
  await at('b‸');
  expect(server.requests.map(({ headers }) => headers.authorization)).toEqual(['Bearer first', undefined]);
});
