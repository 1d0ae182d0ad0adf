import { expect, test } from 'vitest';
import type { Message } from '../../core/model';
import { failureOf, recorded, setUp, user } from '../testing/harness';

const thinkAndRead = { reasoning: 'Look.', calls: [{ name: 'read', arguments: {} }] };
const settings = { model: 'claude-sonnet-5-5' };

test('asks a current model for summarized thinking, an effort and 16,384 tokens', async () => {
  const { server, ask, lastBody } = await setUp('anthropic', { settings });
  server.reply({ text: 'Hi' });
  await ask({ effort: 'xhigh' });
  expect(lastBody()).toMatchObject({
    max_tokens: 16_384,
    thinking: { type: 'adaptive', display: 'summarized' },
    output_config: { effort: 'xhigh' },
  });
});

test.each(['team-alias', 'claude-haiku-4-5', 'claude-3-7-sonnet'])('asks %s for no thinking', async (model) => {
  const { server, ask, lastBody } = await setUp('anthropic', { settings: { model, maxOutputTokens: 64_000 } });
  server.reply({ text: 'Hi' });
  await ask({ tools: [] });
  expect(Object.keys(lastBody())).toEqual(['model', 'stream', 'max_tokens', 'system', 'messages']);
  expect(lastBody().max_tokens).toBe(64_000);
});

test('drops thinking and effort where a gateway refuses them', async () => {
  const { server, ask } = await setUp('anthropic', {
    settings,
    server: { dialects: ['no-thinking'], unsupported: ['output_config'] },
  });
  server.replyAlways({ text: 'Hi' });
  await ask({ effort: 'low' });
  await ask({ effort: 'low' });
  expect(server.rejections).toHaveLength(2);
});

test('marks the system prompt, the end and the previous end for the cache, and no more', async () => {
  const { server, ask, lastBody } = await setUp('anthropic', { settings });
  server.replyAlways(thinkAndRead);
  const messages: Message[] = [user('Hi')];
  for (let step = 0; step < 6; step++) messages.push(recorded(await ask({ messages })));
  const marked = lastBody().messages.flatMap(({ content }, index) => (content.at(-1).cache_control ? [index] : []));
  expect(marked).toEqual([8, 10]);
  expect(lastBody().system[0].cache_control).toEqual({ type: 'ephemeral' });
  expect(JSON.stringify(lastBody()).match(/"signature"/g)).toHaveLength(5);
  expect(server.rejections).toEqual([]);
});

test('drops signed thinking when the prefix has changed', async () => {
  const { server, ask } = await setUp('anthropic', { settings });
  server.replyAlways(thinkAndRead);
  await ask({ system: 'Be thorough.', messages: [user('Hi'), recorded(await ask(), true)] });
  expect(server.rejections).toEqual([]);
});

test('goes on without thinking whose signature is refused', async () => {
  const { server, ask, memory } = await setUp('anthropic', { settings });
  server.replyAlways(thinkAndRead);
  await ask({ system: 'Be thorough.', messages: [user('Hi'), recorded(await ask())] });
  expect(server.rejections).toEqual([expect.stringContaining('signature')]);
  expect(memory.stored).toBeUndefined();
});

const streamOf = (blocks: object[], stop_reason = 'tool_use', usage = {}) => ({
  chunks: [
    { type: 'message_start', message: { usage } },
    ...blocks.map((content_block, index) => ({ type: 'content_block_start', index, content_block })),
    { type: 'message_delta', delta: { stop_reason }, usage: { output_tokens: 5, input_tokens: null } },
  ],
});

test('replays interleaved, empty and redacted thinking exactly and in order, without blank text', async () => {
  const { server, ask } = await setUp('anthropic', { settings });
  const blocks = [
    { type: 'thinking', thinking: '', signature: 'one' },
    { type: 'text', text: 'First.' },
    { type: 'tool_use', id: 'a', name: 'read', input: { path: 'a' } },
    { type: 'redacted_thinking', data: 'two' },
    { type: 'text', text: '\n' },
    { type: 'thinking', thinking: 'Now b.', signature: 'three' },
    { type: 'tool_use', id: 'b', name: 'read', input: {} },
  ];
  server.replyAlways(streamOf(blocks));
  await ask({ messages: [user('Hi'), recorded(await ask())] });
  expect(server.requests[1].body.messages[1].content).toEqual(blocks.toSpliced(4, 1));
});

test('a reply whose calls were not run is replayed without them', async () => {
  const { server, ask } = await setUp('anthropic', { settings });
  server.replyAlways({ ...thinkAndRead, text: 'Reading.', finish: 'output-limit' });
  await ask({ messages: [user('Hi'), { ...recorded(await ask()), calls: [] }, user('Go on')] });
  expect(server.requests[1].body.messages[1].content).toMatchObject([{ thinking: 'Look.' }, { text: 'Reading.' }]);
  expect(server.rejections).toEqual([]);
});

test('counts cached tokens as input', async () => {
  const { server, ask } = await setUp('anthropic');
  const usage = { input_tokens: 1, cache_read_input_tokens: 20, cache_creation_input_tokens: 300 };
  server.reply(streamOf([{ type: 'text', text: 'Hi' }], 'end_turn', usage));
  expect((await ask()).usage).toEqual({
    inputTokens: 321,
    outputTokens: 5,
    cacheReadTokens: 20,
    cacheWriteTokens: 300,
  });
});

test('gives no call that failed its schema', async () => {
  const { server, ask } = await setUp('anthropic');
  server.reply(streamOf([{ type: 'tool_use', id: 'a', name: 'read', input: {} }], 'schema_enforcement_failed'));
  expect((await failureOf(ask())).title).toContain('valid tool call');
});
