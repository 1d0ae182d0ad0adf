import { expect, test } from 'vitest';
import { called, failureOf, recorded, setUp, user } from '../testing/harness';

const thinkAndRead = { reasoning: 'Look.', text: 'Reading.', calls: [{ name: 'read', arguments: {} }] };

test('sends no optional field that it was not asked for', async () => {
  const { server, ask, lastBody } = await setUp('chat');
  server.reply({ text: 'Hi' });
  await ask({ tools: [] });
  expect(Object.keys(lastBody())).toEqual(['model', 'stream', 'stream_options', 'messages']);
});

test('moves to Responses when Chat says so, keeps effort and reasoning, and remembers', async () => {
  const { server, ask, lastBody } = await setUp('chat', { settings: { model: 'gpt-6.1-sol' } });
  server.replyAlways(thinkAndRead);
  const first = await ask({ effort: 'high' });
  await ask({ effort: 'high', messages: [user('Hi'), recorded(first)] });
  expect(server.requests.map(({ protocol }) => protocol)).toEqual(['chat', 'responses', 'responses']);
  expect(server.rejections).toHaveLength(1);
  expect(lastBody()).toMatchObject({
    store: false,
    reasoning: { effort: 'high' },
    input: [
      { role: 'user' },
      { type: 'reasoning', encrypted_content: expect.any(String) },
      { role: 'assistant', content: 'Reading.', phase: 'commentary' },
      { type: 'function_call' },
      { type: 'function_call_output' },
    ],
  });
  await ask({ messages: [user('Hi'), recorded(first, true)] });
  expect(JSON.stringify(lastBody().input)).not.toContain('encrypted_content');
});

test('a profile fixed to Chat gives up neither its effort nor its tools', async () => {
  const { server, ask } = await setUp('chat', { settings: { model: 'gpt-6.1-sol', api: 'chat' } });
  expect((await failureOf(ask({ effort: 'high' }))).detail).toContain('/v1/responses');
  expect(server.requests).toHaveLength(1);
});

test('goes on without reasoning that the server can no longer decrypt', async () => {
  const { server, ask, memory } = await setUp('responses');
  server.replyAlways(thinkAndRead);
  const first = await ask();
  const replay = first.replay?.replace('"encrypted_content":"', '$&old');
  expect((await ask({ messages: [user('Hi'), recorded({ ...first, replay })] })).answer).toBe('Reading.');
  expect([server.rejections.length, memory.stored]).toEqual([1, undefined]);
});

test.each([
  ['chat', ['max_tokens'], { max_completion_tokens: 500, reasoning_effort: 'low' }],
  ['chat', ['max_tokens', 'max_completion_tokens'], { reasoning_effort: 'low' }],
  ['chat', ['reasoning_effort', 'stream_options'], { max_tokens: 500 }],
  ['responses', ['reasoning.summary'], { reasoning: { effort: 'low' } }],
  ['responses', ['reasoning.effort', 'include', 'max_output_tokens'], { store: false }],
] as const)('%s swaps or drops a refused %j once, and remembers', async (protocol, unsupported, kept) => {
  const { server, ask, lastBody } = await setUp(protocol, {
    server: { unsupported: [...unsupported] },
    settings: { model: 'team-alias', maxOutputTokens: 500 },
  });
  server.replyAlways({ text: 'Hi' });
  await ask({ effort: 'low' });
  await ask({ effort: 'low' });
  expect(server.rejections).toHaveLength(unsupported.length);
  expect(lastBody()).toMatchObject(kept);
});

test('a refused effort is told, and other efforts are still sent', async () => {
  const { server, ask, lastBody } = await setUp('responses', { settings: { model: 'gpt-6.1-sol' } });
  server.replyAlways({ text: 'Hi' });
  expect((await ask({ effort: 'none' })).warnings).toEqual([expect.stringContaining('“none”')]);
  await ask({ effort: 'high' });
  expect(lastBody().reasoning).toMatchObject({ effort: 'high' });
});

test.each(['chat', 'responses'] as const)('%s drops the effort for a model that cannot think', async (protocol) => {
  const { server, ask, lastBody } = await setUp(protocol);
  server.reply({ status: 400, message: '"small" does not support thinking' });
  server.reply({ text: 'Hi' });
  expect((await ask({ effort: 'low' })).answer).toBe('Hi');
  expect(JSON.stringify(lastBody())).not.toContain('effort');
});

test('a limit that is only too large is reported, not dropped', async () => {
  const { server, ask } = await setUp('chat', { settings: { maxOutputTokens: 900_000 } });
  server.replyAlways({ status: 400, message: 'max_tokens is too large: 900000.', param: 'max_tokens' });
  await failureOf(ask());
  expect(server.requests).toHaveLength(1);
});

test('a change that does not help is tried once and forgotten', async () => {
  const { server, ask, memory } = await setUp('chat');
  server.replyAlways({ status: 400, message: 'Bad reasoning_content' });
  await failureOf(ask());
  expect([server.requests.length, memory.stored]).toEqual([2, undefined]);
});

test.each([null, 'responses', [1], { responses: 'yes' }])('ignores a memory of %j', async (stored) => {
  const { server, ask, memory } = await setUp('chat');
  memory.stored = stored;
  server.reply({ text: 'Hi' });
  await ask();
  expect(server.requests[0].protocol).toBe('chat');
});

test.each([
  ['needs-reasoning-content', {}, 'Look.'],
  ['forbids-reasoning-content', { 'replay-reasoning': true }, undefined],
] as const)('learns that a server %s', async (dialect, stored, replayed) => {
  const { server, ask, memory, lastBody } = await setUp('chat', { server: { dialects: [dialect] } });
  memory.stored = stored;
  server.replyAlways(thinkAndRead);
  const first = await ask();
  expect(first.reasoning).toBe('Look.');
  await ask({ messages: [user('Hi'), recorded(first)] });
  await ask({ messages: [user('Hi'), recorded(first), called({})] });
  expect(lastBody().messages[2].reasoning_content).toBe(replayed);
  expect(server.rejections).toHaveLength(1);
});

test('a profile’s own replayReasoning is never overruled', async () => {
  const { server, ask } = await setUp('chat', {
    server: { dialects: ['needs-reasoning-content'] },
    settings: { replayReasoning: false },
  });
  await failureOf(ask({ messages: [user('Hi'), called({})] }));
  expect(server.requests).toHaveLength(1);
});

test.each(['nine-character-ids', 'thought-signatures', 'alternating-roles'] as const)(
  'fits another model’s history to a server with %s',
  async (dialect) => {
    const { server, ask, lastBody } = await setUp('chat', { server: { dialects: [dialect] } });
    server.replyAlways({ text: 'Hi' });
    const messages = [user('One'), user('Two'), called({ id: 'functions.ls:0' }, { id: 'toolu_1' }), user('Three')];
    await ask({ messages });
    await ask({ messages });
    expect(server.rejections).toHaveLength(1);
    expect(JSON.stringify(lastBody())).toMatch(/One.*Two.*Three/);
  },
);
