import { describe, expect, test } from 'vitest';
import { chunk, collect, failureOf, requestWith, setUp } from '../testing/harness';

describe.each(['chat', 'responses', 'anthropic'] as const)('%s', (protocol) => {
  test('reports cached tokens, the request id and a gateway’s cost', async () => {
    const { server, ask } = await setUp(protocol);
    server.reply({ text: 'Hi', inputTokens: 1000, outputTokens: 9, cachedTokens: 600, cost: 0.0021 });
    const { usage, requestId } = await ask();
    expect(usage).toEqual({ inputTokens: 1000, outputTokens: 9, cacheReadTokens: 600, cost: 0.0021 });
    expect(requestId).toBe('req_1');
  });

  test('what is not reported stays unknown', async () => {
    const { server, ask } = await setUp(protocol);
    server.reply({ text: 'Hi', inputTokens: 1000, outputTokens: 9 });
    expect((await ask()).usage).toEqual({ inputTokens: 1000, outputTokens: 9 });
  });

  test.each([
    [undefined, '0.0', undefined],
    [0, 'None', undefined],
    [undefined, '4.5e-05', 0.000045],
    [0.002, '0.0', 0.002],
  ])('LiteLLM’s streamed cost %s and header %s give %s', async (cost, header, expected) => {
    const { server, ask } = await setUp(protocol);
    server.reply({ text: 'Hi', cost, headers: { 'x-litellm-call-id': 'call-7', 'x-litellm-response-cost': header } });
    const { usage, requestId } = await ask();
    expect([usage?.cost, requestId]).toEqual([expected, 'call-7']);
  });

  test.each([
    [{ text: 'Half a reply', cutAfter: 'Half', headers: { 'x-request-id': 'req-9' } }, /^req-9$/],
    [
      { text: 'Half a reply', cutAfter: 'Half', headers: { 'x-request-id': '', 'request-id': '' } },
      /^(chatcmpl-|resp_|msg_)1$/,
    ],
    [{ status: 503, headers: { 'x-litellm-call-id': 'call-7' } }, /^call-7$/],
  ])('the failure %j still gives its id', async (reply, id) => {
    const { server, connect } = await setUp(protocol, { settings: { toolCalling: 'text' } });
    server.reply(reply);
    const receipts = [];
    await failureOf(collect(connect()(requestWith(), new AbortController().signal, (got) => receipts.push(got))));
    expect(receipts).toMatchObject([{ requestId: expect.stringMatching(id) }]);
  });

  test('an id that echoes the key gives way to the one in the body', async () => {
    const { server, ask } = await setUp(protocol, { connection: { key: 'sk-secret' } });
    server.reply({ text: 'Hi', headers: { 'x-request-id': 'sk-secret', 'request-id': 'for-sk-secret' } });
    expect((await ask()).requestId).toMatch(/^(chatcmpl-|resp_|msg_)1$/);
  });
});

test.each([
  [{ cost: 0 }, { cost: 0 }],
  [{ cost: 0.5, is_byok: true, cost_details: { upstream_inference_cost: 10 } }, { cost: 10.5 }],
  [{ cost: 0.5, is_byok: false, cost_details: { upstream_inference_cost: 0.5 } }, { cost: 0.5 }],
  [{ cost: 0, is_byok: true, cost_details: { upstream_inference_cost: null } }, {}],
  [{ cost: { total_cost: 0.25 } }, { cost: 0.25 }],
  [{ cost: 'cheap' }, {}],
  [{ cost: null }, {}],
  [{ cost: -1 }, {}],
  [{ prompt_tokens: 'many', completion_tokens: 3, prompt_tokens_details: [] }, { outputTokens: 3 }],
  ['none', undefined],
  [{ prompt_cache_hit_tokens: 64 }, { cacheReadTokens: 64 }],
  [
    { prompt_tokens_details: { cached_tokens: 5 }, cache_creation_input_tokens: 7 },
    { cacheReadTokens: 5, cacheWriteTokens: 7 },
  ],
])('the usage %j is read as %j', async (usage, expected) => {
  const { server, ask } = await setUp('chat');
  server.reply({ chunks: [chunk({ content: 'Hi' }, 'stop'), { choices: [], usage }] });
  expect((await ask()).usage).toEqual(expected);
});

test('an id that is no text is left out', async () => {
  const { server, ask } = await setUp('responses', { connection: { key: 'sk-secret' } });
  server.reply({ chunks: [{ type: 'response.completed', response: { id: 7, output: [] } }] });
  expect((await ask()).requestId).not.toBe(7);
});
