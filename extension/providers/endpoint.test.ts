import { expect, test } from 'vitest';
import { effortsFor } from './efforts';
import { chatUrl, isLoopback, normalizeEndpoint } from './endpoint';
import { protocols, setUp } from './testing/harness';

const spellings = ['', '/', '/v1', '/v1/', '/v1/chat/completions', '//v1/v1'];

test.each(protocols.flatMap((protocol) => spellings.map((path) => [protocol, path] as const)))(
  '%s lists and chats at an origin followed by "%s"',
  async (protocol, path) => {
    const { server, ask, list } = await setUp(protocol, { path });
    server.reply({ text: 'Hello' });
    expect(await list()).toMatchObject([{ model: 'test-model' }]);
    expect((await ask()).answer).toBe('Hello');
  },
);

test.each([
  ['chat', '/Api/v4', '/chat/completions'],
  ['anthropic', '/Api/v4', '/messages'],
] as const)('%s keeps a custom prefix, its case and its query', async (protocol, prefix, method) => {
  const { server, ask, list } = await setUp(protocol, { server: { prefix }, path: `${prefix}/?api-version=X` });
  server.reply({ text: 'Hello' });
  await ask();
  expect(server.requests[0].path).toBe(`${prefix}${method}?api-version=X`);
  expect(await list()).toHaveLength(1);
  expect(server.lookups[0].path).toContain('api-version=X');
});

test.each([
  ['openai-compatible', undefined, 'https://api.openai.com/v1/chat/completions'],
  [
    'openai-compatible',
    ' HTTPS://Example.com:443/v1beta/openai/#top ',
    'https://example.com/v1beta/openai/chat/completions',
  ],
  ['openai-compatible', 'https://example.com/chat/completions', 'https://example.com/chat/completions'],
  ['anthropic', '', 'https://api.anthropic.com/v1/messages'],
  ['anthropic', 'https://example.com/anthropic', 'https://example.com/anthropic/v1/messages'],
  ['ollama', undefined, 'http://127.0.0.1:11434/api/chat'],
  ['ollama', 'http://box/llm/api/chat', 'http://box/llm/api/chat'],
] as const)('%s at %s chats at %s, and normalizing again changes nothing', (provider, typed, url) => {
  const endpoint = normalizeEndpoint(provider, typed);
  expect(chatUrl(provider, endpoint)).toBe(url);
  expect(normalizeEndpoint(provider, endpoint)).toBe(endpoint);
});

test.each([
  ['file:///tmp/hunter2', 'http://'],
  ['localhost:1234', 'http://'],
  ['http://', 'not a valid URL'],
  ['https://me:hunter2@example.com', 'user name or password'],
  ['https://example.com/v1?api-key=hunter2', 'must not hold a key'],
])('refuses %s without quoting it', (address, cause) => {
  expect(() => normalizeEndpoint('anthropic', address)).toThrow(cause);
  expect(() => normalizeEndpoint('anthropic', address)).not.toThrow('hunter2');
});

test('only this machine counts as loopback', () => {
  const loopback = ['http://localhost:1', 'http://127.3.0.1/v1', 'http://[::1]:80'];
  const others = ['', 'http://127.0.0.1.example.com', 'http://localhost.example.com', 'http://example.com/localhost'];
  expect([...loopback, ...others].filter(isLoopback)).toEqual(loopback);
});

test('the picker offers only the efforts that a model may take', () => {
  expect(effortsFor('openai-compatible', 'gpt-6.1-sol')).toEqual(['auto', 'low', 'medium', 'high', 'xhigh', 'max']);
  expect(effortsFor('openai-compatible', 'gpt-6-luna')).toContain('none');
  expect(effortsFor('openai-compatible', 'team-alias')).toEqual(['auto', 'low', 'medium', 'high']);
  expect(effortsFor('anthropic', 'claude-opus-5-5')).toContain('max');
  expect(effortsFor('anthropic', 'team-alias')).toEqual([]);
  expect(effortsFor('vscode-lm', 'vendor/gpt-6-sol')).toEqual([]);
});
