import { inspect } from 'node:util';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { failureOf, protocols, setUp } from '../testing/harness';
import { Unreachable } from './failures';

afterEach(() => {
  vi.unstubAllEnvs();
  vi.unstubAllGlobals();
});

const errorEvents = {
  chat: { choices: [], error: { code: 502, message: 'busy' } },
  responses: { type: 'response.failed', response: { error: { code: 'rate_limit_exceeded', message: 'busy' } } },
  anthropic: { type: 'error', error: { type: 'overloaded_error', message: 'busy' } },
  ollama: { error: 'busy' },
};

describe.each(protocols)('%s', (protocol) => {
  test('a wrong key asks to connect, and is not repeated though the server echoes it', async () => {
    const { server, ask, list } = await setUp(protocol, {
      server: { key: 'right' },
      connection: { key: 'sk-wrong-1' },
    });
    const expected = {
      title: `${new URL(server.origin).host} refused the API key.`,
      detail: 'Incorrect API key provided: [hidden]',
      remedy: 'connect',
    };
    expect(await failureOf(ask())).toEqual(expected);
    expect(await failureOf(list())).toEqual(expected);
    expect(inspect(await ask().catch((error) => error), { depth: 9, showHidden: true })).not.toContain('sk-wrong');
  });

  test('an unknown model asks to choose another', async () => {
    const { ask } = await setUp(protocol, { server: { models: ['other'] } });
    expect(await failureOf(ask())).toMatchObject({ remedy: 'choose-model', detail: "model 'test-model' not found" });
  });

  test('a dead server may be tried again', async () => {
    const { server, ask } = await setUp(protocol);
    await server.close();
    expect(await failureOf(ask())).toEqual({
      title: `Cannot reach ${new URL(server.origin).host}.`,
      detail: expect.stringContaining('ECONNREFUSED'),
      transient: true,
    });
  });

  test('overload is reported with its wait, and never retried here', async () => {
    const { server, ask } = await setUp(protocol);
    server.replyAlways({ status: 429, headers: { 'retry-after': '7' } });
    expect(await failureOf(ask())).toMatchObject({ transient: true, retryAfterMs: 7000 });
    expect(server.requests).toHaveLength(1);
  });

  test('a redirect is not followed', async () => {
    const target = (await setUp(protocol)).server;
    const { server, ask } = await setUp(protocol, { connection: { key: 'sk-secret-1' } });
    server.reply({ status: 307, headers: { location: `${target.origin}/v1/messages?token=1` } });
    const failure = await failureOf(ask());
    expect(failure.title).toContain('redirected');
    expect(failure.detail).toContain(`${target.origin}/v1/messages,`);
    expect([...target.requests, ...target.lookups]).toEqual([]);
  });

  test('an error inside a stream shows the server’s message', async () => {
    const { server, ask } = await setUp(protocol);
    server.reply({ chunks: [errorEvents[protocol]] });
    const { detail, transient = false } = await failureOf(ask());
    expect({ detail, transient }).toEqual({ detail: 'busy', transient: protocol !== 'ollama' });
  });

  test('a web page in place of a reply is reduced to its words', async () => {
    const { server, ask } = await setUp(protocol);
    server.reply({
      chunks: ['\n<html><style>p{}</style><h1>Sign in</h1><p>Q &amp; A</p></html>'],
      contentType: 'text/html',
    });
    expect(await failureOf(ask())).toEqual({
      title: expect.stringContaining('a web page'),
      detail: 'Sign in Q & A',
      remedy: 'open-settings',
    });
  });

  test.each(['{"error":{"message":"busy"}}', '{"hello":1}', 'OK then', ''])(
    '200 with %j is no success',
    async (body) => {
      const { server, ask } = await setUp(protocol);
      server.reply({ chunks: [body], contentType: 'application/json' });
      expect((await failureOf(ask())).title).toContain(new URL(server.origin).host);
    },
  );

  test('sends its own few headers, and nothing from the environment', async () => {
    const names = ['API_KEY', 'ADMIN_KEY', 'AUTH_TOKEN', 'ORG_ID', 'PROJECT_ID', 'PROFILE'];
    const elsewhere = (await setUp(protocol)).server;
    for (const sdk of ['OPENAI', 'ANTHROPIC', 'OLLAMA']) {
      for (const name of names) vi.stubEnv(`${sdk}_${name}`, 'from-env');
      vi.stubEnv(`${sdk}_CUSTOM_HEADERS`, 'x-env: from-env\nanthropic-version: from-env');
      vi.stubEnv(`${sdk}_BASE_URL`, elsewhere.origin);
    }
    const { server, ask } = await setUp(protocol, { connection: { headers: { 'X-Team': 'blue' } } });
    server.reply({ text: 'Hello' });
    await ask();
    expect(server.requests[0].headers['x-team']).toBe('blue');
    expect(JSON.stringify([server.requests, server.lookups])).not.toMatch(/from-env|authorization|stainless/);
  });
});

test.each([
  [429, 'You exceeded your current quota, please check your plan.', 'used up', 'choose-model', undefined],
  [429, 'You exceeded your current quota. Please retry in 12.5s.', 'limiting', undefined, true],
  [400, 'Your credit balance is too low.', 'used up', 'choose-model', undefined],
  [400, 'prompt is too long: 210000 tokens > 200000 maximum', 'too long', 'new-chat', undefined],
  [400, "This model's maximum context length is 8192 tokens.", 'too long', 'new-chat', undefined],
  [400, 'the request exceeds the available context size', 'too long', 'new-chat', undefined],
  [400, 'API key not valid. Please pass a valid API key.', 'API key', 'connect', undefined],
  [404, 'model: claude-old', 'does not offer', 'choose-model', undefined],
  [401, 'key not allowed to access model. This key can only access others.', 'not let you', 'choose-model', undefined],
  [403, 'You do not have access to the model with the specified model ID.', 'not let you', 'choose-model', undefined],
  [403, 'Blocked by your organization’s compliance rules.', 'not let you', 'choose-model', undefined],
  [403, 'Insufficient permissions. Missing scopes: api.model.read.', 'denied access', 'connect', undefined],
  [403, 'Forbidden', 'denied access', 'connect', undefined],
  [404, 'Not Found', 'no such API', 'open-settings', undefined],
  [500, 'Oops', 'HTTP 500', undefined, undefined],
  [503, 'Loading model', 'unavailable', undefined, true],
  [529, 'Overloaded', 'overloaded', undefined, true],
])('HTTP %i "%s" is told as "%s"', async (status, message, cause, remedy, transient) => {
  const { server, ask } = await setUp('chat');
  server.reply({ status, message });
  const [title, isTooLong] = [expect.stringContaining(cause), cause === 'too long' || undefined];
  const isFinal = cause === 'used up' || undefined;
  expect(await failureOf(ask())).toEqual({ title, detail: message, remedy, transient, isTooLong, isFinal });
});

test('a detail is bounded, and holds no header value and no stack', async () => {
  const headers = { 'x-token': 'Bearer a/b+c=secret', 'x-flag': '1' };
  const { server, ask } = await setUp('chat', { connection: { headers } });
  const message = `Got a/b+c=secret, a%2Fb%2Bc%3Dsecret, 1 and 512\n    at run (/app/main.js:3:9)\n${'x'.repeat(1e6)}`;
  server.reply({ status: 500, body: message });
  const { detail } = await failureOf(ask());
  expect(detail).toMatch(/^Got \[hidden], \[hidden], \[hidden] and 512 x+…$/);
  expect(detail).toHaveLength(600);
});

test('a key that HTTP cannot carry is explained, not quoted', async () => {
  const { ask } = await setUp('chat', { connection: { key: 'sk-“curly”' } });
  expect(await failureOf(ask())).toEqual({
    title: expect.stringMatching(/^The API key for .* carry\.$/),
    remedy: 'connect',
  });
});

test('in a browser, an Ollama out of reach may have refused the origin', async () => {
  const { server, list } = await setUp('ollama');
  await server.close();
  expect((await failureOf(list())).detail).not.toContain('OLLAMA_ORIGINS');
  vi.stubGlobal('WorkerGlobalScope', {});
  expect((await failureOf(list())).detail).toContain('OLLAMA_ORIGINS');
});

test.each([
  ['http://models.test/v1', 'Use an https address', undefined],
  ['https://models.test/v1', 'CORS', true],
  ['http://localhost:8080/v1', 'CORS', true],
])('in a browser, the hint for %s out of reach says "%s"', (endpoint, hint, isRetried) => {
  vi.stubGlobal('WorkerGlobalScope', {});
  const failure = new Unreachable(
    { provider: 'openai-compatible', endpoint, headers: {} },
    new TypeError('Failed to fetch'),
  );
  expect(failure.options.detail).toContain(hint);
  expect(failure.options.transient).toBe(isRetried);
});
