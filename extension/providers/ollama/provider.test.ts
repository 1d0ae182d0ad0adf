import { expect, test } from 'vitest';
import { collect, failureOf, requestWith, setUp, user } from '../testing/harness';

test.each([
  [131_072, undefined, 32_768],
  [8192, undefined, 8192],
  [131_072, 65_536, 65_536],
])('a model of %i tokens with a profile of %s gets num_ctx %i', async (contextLength, contextWindowTokens, num_ctx) => {
  const { server, ask, lastBody } = await setUp('ollama', {
    server: { contextLength },
    settings: { contextWindowTokens },
  });
  server.reply({ text: 'Hi' });
  await ask();
  expect(lastBody().options).toEqual({ num_ctx });
});

test('warns when much of the prompt went unread, and looks the model up once', async () => {
  const { server, connect } = await setUp('ollama');
  const stream = connect();
  const warningsFor = async (inputTokens?: number) => {
    server.reply({ text: 'Hi', inputTokens });
    const request = requestWith({ messages: [user('word '.repeat(10_000))] });
    return (await collect(stream(request, new AbortController().signal))).warnings;
  };
  expect(await warningsFor()).toEqual([]);
  expect(await warningsFor(2000)).toEqual(['Ollama read only part of this chat.']);
  expect(server.lookups).toHaveLength(1);
});

test.each([
  ['qwen3', 'auto', [], undefined],
  ['qwen3', 'none', [], false],
  ['qwen3', 'high', [], true],
  ['gpt-oss:20b', 'max', [], 'high'],
  ['llama3', 'high', ['no-thinking'], undefined],
] as const)('%s at effort %s with %j gets think: %s', async (model, effort, dialects, think) => {
  const { server, ask, lastBody } = await setUp('ollama', { server: { dialects: [...dialects] }, settings: { model } });
  server.reply({ text: 'Hi' });
  await ask({ effort });
  expect(lastBody().think).toBe(think);
});

test('uses the text envelope at once for a model that lists no tools', async () => {
  const { server, ask } = await setUp('ollama', { server: { dialects: ['no-tools'] } });
  server.reply({ text: '<tool_call>{"name":"read","arguments":{}}</tool_call>' });
  expect((await ask()).calls).toMatchObject([{ name: 'read' }]);
  expect(server.rejections).toEqual([]);
});

test('a bare 403 names OLLAMA_ORIGINS', async () => {
  const { server, ask } = await setUp('ollama');
  server.reply({ status: 403, body: '' });
  expect((await failureOf(ask())).detail).toContain('OLLAMA_ORIGINS');
});
