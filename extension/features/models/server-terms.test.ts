import { expect, onTestFinished, test, vi } from 'vitest';
import { modelHost, modelServer } from '../../testing/model-host';
import { limitsOf } from './limits';
import { Models } from './models';

const signal = new AbortController().signal;

async function setUp(serverOptions = {}, more = {}) {
  const server = await modelServer(serverOptions);
  const profile = { id: 'test', provider: 'openai-compatible', model: 'test-model', baseUrl: server.origin, ...more };
  const { host } = modelHost({ profiles: [profile] });
  const models = new Models(host);
  return { server, host, models, resolve: (model?: string) => models.resolve({ model }, signal) };
}

const openRouter = {
  context_length: 200_000,
  top_provider: { context_length: 128_000 },
  pricing: { prompt: '0.000003', completion: '0.000015', input_cache_read: '0.0000003' },
};

test.each([
  ['OpenRouter', openRouter, 128_000, { input: 3, output: 15, cacheRead: 0.3 }],
  ['a free model', { pricing: { prompt: '0', completion: '0' } }, undefined, { input: 0, output: 0 }],
  ['a router', { context_length: 2_000_000, pricing: { prompt: '-1', completion: '-1' } }, 2_000_000, undefined],
  ['vLLM', { max_model_len: 32_768 }, 32_768, undefined],
  ['prices in unknown units', { context_window: 8192, pricing: { prompt: 3, completion: 15 } }, 8192, undefined],
  ['blanks', { context_length: 0, max_model_len: null, pricing: { prompt: '', completion: '' } }, undefined, undefined],
  ['a trained length, which is not the served one', { meta: { n_ctx_train: 131_072 } }, undefined, undefined],
])('reads the list of %s', async (_, listed, window, prices) => {
  const model = await (await setUp({ listed })).resolve();
  expect([model.limits.window, model.prices]).toEqual([window, prices]);
});

test('Anthropic’s list gives the window, and Ollama’s is the one that requests ask for', async () => {
  const claude = await setUp({ listed: { max_input_tokens: 200_000 } }, { provider: 'anthropic' });
  expect((await claude.resolve()).limits).toEqual({ window: 200_000, reserve: 16_384 });
  for (const [contextLength, window] of [
    [8192, 8192],
    [131_072, 32_768],
  ]) {
    const ollama = await setUp({ contextLength }, { provider: 'ollama' });
    expect((await ollama.resolve()).limits.window).toBe(window);
  }
});

test('a profile’s own figures come first, and with both the server is not asked', async () => {
  const prices = { input: 1, output: 2 };
  const some = await setUp({ listed: openRouter }, { prices });
  expect(await some.resolve()).toMatchObject({ prices, limits: { window: 128_000 } });
  const all = await setUp({ listed: openRouter }, { prices, contextWindowTokens: 4096 });
  expect(await all.resolve()).toMatchObject({ prices, limits: { window: 4096 } });
  expect(all.server.lookups).toEqual([]);
});

test.each([
  [
    { ...openRouter, supported_parameters: ['tools', 'reasoning'], architecture: { input_modalities: ['text'] } },
    {},
    { prices: { input: 3, output: 15 }, window: 128_000, abilities: ['tools', 'thinking'] },
  ],
  [
    { max_input_tokens: 200_000, capabilities: { image_input: { supported: true }, thinking: { supported: false } } },
    { provider: 'anthropic' },
    { prices: undefined, window: 200_000, abilities: ['vision'] },
  ],
  [
    { ...openRouter, supported_parameters: 'all', architecture: null, capabilities: 7 },
    { prices: { input: 1, output: 2 }, contextWindowTokens: 4096 },
    { prices: { input: 1, output: 2 }, window: 4096, abilities: [] },
  ],
])(
  'the picker gets the prices, window and abilities of the list, after the profile’s own: %#',
  async (listed, more, facts) => {
    const { models } = await setUp({ listed }, more);
    await models.discover();
    expect((await models.catalog()).choices).toMatchObject([facts]);
  },
);

test('a discovered model keeps its figures after a reload, even while its server is down', async () => {
  const { server, host, resolve } = await setUp({ listed: openRouter, models: ['test-model', 'other'] });
  const model = JSON.stringify(['openai-compatible', `${server.origin}/v1`, 'other']);
  await resolve(model);
  await server.close();
  const reloaded = new Models(host);
  expect(limitsOf(reloaded.profileFor({ model })).window).toBe(128_000);
  expect(await reloaded.resolve({ model }, signal)).toMatchObject({
    limits: { window: 128_000 },
    prices: { input: 3 },
  });
});

test('a server is asked once in ten minutes, and a change reaches a later turn', async () => {
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => void vi.useRealTimers());
  const listed = { context_length: 8192 };
  const { server, resolve } = await setUp({ listed });
  await resolve();
  listed.context_length = 16_384;
  expect((await resolve()).limits.window).toBe(8192);
  expect(server.lookups).toHaveLength(1);
  vi.setSystemTime(Date.now() + 601_000);
  await expect.poll(async () => (await resolve()).limits.window).toBe(16_384);
  expect(server.lookups).toHaveLength(2);
});

test('Stop does not wait for a server that is silent', async () => {
  const { host, models } = await setUp();
  const provider = await host.providers['openai-compatible']();
  const stop = new AbortController();
  const listModels = () => new Promise<never>(() => stop.abort(new Error('Stopped')));
  host.providers['openai-compatible'] = async () => ({ ...provider, listModels });
  await expect(models.resolve({}, stop.signal)).rejects.toThrow('Stopped');
});
