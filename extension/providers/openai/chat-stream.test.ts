import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cutsOf } from '../testing/cuts';
import { chunk, failureOf, recorded, setUp, user } from '../testing/harness';
import { CallAssembler } from './chat-calls';

const piece = (json: unknown, name?: string, id?: string, index?: number) => ({
  index,
  id,
  function: { name, arguments: json },
});
const callChunk = (call: object) => chunk({ tool_calls: [call] });
const x = '{"path":"x"}';
const y = '{"path":"y"}';
const [start, middle, end] = ['{"pa', 'th":', '"x"}'];

test.each([
  ['no index and an empty id', [piece('{"path":', 'read', 'a'), piece('"x"}', undefined, '')], [x]],
  ['two calls at index 0', [piece(x, 'read', 'a', 0), piece(y, 'read', 'b', 0)], [x, y]],
  ['two calls without ids', [piece(x, 'read'), piece(y, 'read')], [x, y]],
  ['the same id and name on each piece', [start, middle, end, ''].map((json) => piece(json, 'read', 'a', 0)), [x]],
  ['a new id on each piece', [piece(start, 'read', 'a', 0), piece(middle, '', 'b', 0), piece(end, '', 'c', 0)], [x]],
  ['the whole repeated', [piece(start + middle, 'read', 'a', 0), piece(end), piece(x)], [x]],
  ['the whole repeated with its name', [piece(x, 'read', 'a', 0), piece('{"path": "x"}', 'read', 'a', 0)], [x]],
  ['an empty object first', [piece('{}', 'read', 'a', 0), piece(start), piece(middle + end)], [x]],
  ['arguments as an object', [piece({ path: 'x' }, 'read', 'a', 0)], [x]],
  ['no arguments', [piece(null, 'read', 'a', 0)], ['{}']],
  [
    'interleaved pieces',
    [piece(start, 'read', 'a', 0), piece(y, 'read', 'b', 1), piece(middle + end, undefined, undefined, 0)],
    [x, y],
  ],
])('assembles calls sent with %s, though the turn ends with "stop"', async (_, pieces, expected) => {
  const { server, ask } = await setUp('chat');
  server.reply({ chunks: [...pieces.map(callChunk), chunk({}, 'stop')] });
  const { calls, reason } = await ask();
  expect(calls.map((call) => [call.name, JSON.parse(call.arguments)])).toEqual(
    expected.map((json) => ['read', JSON.parse(json)]),
  );
  expect([reason, calls[0].id.length < 2]).toEqual(['complete', true]);
});

test('calls do not depend on how their arguments are cut or labelled', () => {
  const cutArguments = fc.dictionary(fc.string(), fc.jsonValue()).chain((value) => cutsOf(JSON.stringify(value)));
  const labels = fc.record({
    index: fc.constantFrom('own', 'zero', 'none'),
    later: fc.constantFrom('bare', 'same', 'new-id'),
  });
  const property = fc.property(fc.array(cutArguments, { maxLength: 3 }), labels, (calls, { index, later }) => {
    const assembler = new CallAssembler();
    for (const [number, pieces] of calls.entries()) {
      for (const [at, json] of pieces.entries()) {
        const named = at === 0 || later === 'same';
        const id = named ? `id${number}` : later === 'new-id' ? `id${number}-${at}` : '';
        assembler.add(piece(json, named ? 'read' : '', id, { own: number, zero: 0, none: undefined }[index]));
      }
    }
    expect(assembler.calls().map((call) => [call.id, call.arguments])).toEqual(
      calls.map((pieces, number) => [`id${number}`, pieces.join('')]),
    );
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test('the reply does not depend on how its bytes are cut', async () => {
  const { server, ask } = await setUp('chat');
  const bytes = new TextEncoder().encode(`data: ${JSON.stringify(chunk({ content: 'é🛶' }))}\r\n\r\ndata: [DONE]\n\n`);
  const property = fc.asyncProperty(cutsOf(bytes), async (chunks) => {
    server.reply({ chunks, pauseMs: 0, contentType: 'text/plain' });
    expect((await ask()).answer).toBe('é🛶');
  });
  await fc.assert(property, { seed: 1, numRuns: 10 });
});

const usage = {
  choices: [],
  usage: { prompt_tokens: 9, completion_tokens: 2, prompt_tokens_details: { cached_tokens: 4 } },
};

test('accepts a stream that closes after its usage with no finish reason', async () => {
  const { server, ask } = await setUp('chat');
  server.reply({ chunks: [chunk({ content: 'All.' }), usage] });
  expect(await ask()).toMatchObject({ answer: 'All.', usage: { inputTokens: 9, outputTokens: 2, cacheReadTokens: 4 } });
});

test.each([
  ['text alone', [chunk({ content: 'Half' })]],
  ['running usage', ['Do ', 'not'].map((content) => ({ ...usage, ...chunk({ content }) }))],
  ['half a call and usage', [callChunk(piece(start, 'read', 'a', 0)), usage]],
  ['half an event', [chunk({ content: 'Half' }), 'data: {"choi\n\n']],
  ['an error event', [chunk({ content: 'Half' }), { choices: [], error: { code: 502, message: 'busy' } }]],
  ['an error in its choice', [{ choices: [{ finish_reason: 'error', error: { code: 503, message: 'busy' } }] }]],
])('refuses a stream that closes after %s', async (_, chunks) => {
  const { server, ask } = await setUp('chat');
  server.reply({ chunks });
  expect((await failureOf(ask())).transient).toBe(true);
});

const extra_content = { google: { thought_signature: 'signed:read' } };

test.each([
  ['in the call', [callChunk({ ...piece(x, 'read', 'a'), extra_content })]],
  ['in a piece of its own', [callChunk(piece(x, 'read', 'a')), callChunk({ extra_content })]],
  ['beside the call', [callChunk(piece(x, 'read', 'a')), chunk({ extra_content })]],
])('returns a thought signature that came %s', async (_, chunks) => {
  const { server, ask } = await setUp('chat', { server: { dialects: ['thought-signatures'] } });
  server.reply({ chunks: [...chunks, chunk({}, 'stop')] });
  server.reply({ text: 'Done.' });
  const reloaded = JSON.parse(JSON.stringify(recorded(await ask())));
  await ask({ messages: [user('Hi'), reloaded] });
  expect(server.rejections).toEqual([]);
});

test('returns a gateway’s signed reasoning whole, until the prefix changes', async () => {
  const { server, ask, lastBody } = await setUp('chat');
  const pieces = [{ text: 'Lo' }, { text: 'ok' }, { signature: 'S' }];
  const chunks = pieces.map((part) => chunk({ reasoning_details: [{ type: 'reasoning.text', index: 0, ...part }] }));
  server.replyAlways({ chunks: [...chunks, chunk({ content: 'Hi' }, 'stop')] });
  const reply = await ask();
  await ask({ messages: [user('Hi'), recorded(reply), user('And?')] });
  expect(lastBody().messages[2].reasoning_details).toEqual([
    { type: 'reasoning.text', index: 0, text: 'Look', signature: 'S' },
  ]);
  await ask({ messages: [user('Hi'), recorded(reply, true), user('And?')] });
  expect(lastBody().messages[2]).not.toHaveProperty('reasoning_details');
});
