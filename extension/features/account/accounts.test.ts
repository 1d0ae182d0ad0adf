import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { startLiteLlm } from '../../../e2e/servers/gateways/litellm';
import { startOpenRouter } from '../../../e2e/servers/gateways/openrouter';
import { modelServer } from '../../testing/model-host';
import { accountRig } from './testing/rig';

const KEY = 'sk-mine-5d1c90e7a2b4';

async function withKey<Gateway extends Awaited<ReturnType<typeof startLiteLlm | typeof startOpenRouter>>>(
  start: () => Promise<Gateway>,
  provider?: string,
) {
  const gateway = await start();
  const rig = accountRig(gateway, provider);
  gateway.keys.add(KEY);
  await rig.setKey(KEY);
  return { ...rig, gateway };
}

describe('LiteLLM', () => {
  test.each(['openai-compatible', 'anthropic'])('gives the budgets of the key and its team (%s)', async (provider) => {
    const { read } = await withKey(startLiteLlm, provider);
    const account = await read();
    expect(account).toMatchObject({ gateway: 'LiteLLM', access: 'key', canSignIn: true });
    expect(account.statement).toEqual({
      budgets: [
        { name: 'This key', spent: 2.5, limit: 10, remaining: 7.5, resets: '2027-01-01T00:00:00Z' },
        { name: 'Your team', spent: 480, limit: 500, remaining: 20 },
      ],
      facts: { Key: 'laptop', Team: 'Blue', 'Requests a minute': '60' },
    });
  });

  test('no budget is not a budget of zero, and a team’s hidden one is mentioned', async () => {
    const { read, gateway } = await withKey(startLiteLlm);
    Object.assign(gateway.info, { max_budget: null, budget_reset_at: null });
    gateway.routes['GET /team/info'] = () => ({ status: 403 });
    const { statement } = await read();
    expect(statement?.budgets).toEqual([{ name: 'This key', spent: 2.5 }]);
    expect(statement?.note).toContain('team may have a budget');
  });

  test('in a browser, a route that cannot be read is mentioned, unless the server is down', async () => {
    const { read, gateway } = await withKey(startLiteLlm);
    gateway.routes['GET /key/info'] = () => {
      throw new Error('No answer that a browser may read');
    };
    expect((await read()).problem).toContain('Cannot reach');

    vi.stubGlobal('WorkerGlobalScope', {});
    onTestFinished(() => void vi.unstubAllGlobals());
    expect((await read()).statement?.note).toMatch(/gave no budget.*could not read/);
    gateway.routes['GET /v2/user/info'] = () => ({ json: { spend: 1, max_budget: 5 } });
    expect((await read()).statement).toMatchObject({
      budgets: [{ name: 'You' }],
      note: expect.stringContaining('could not read'),
    });
    const greetings = gateway.visits.filter(({ url }) => url.pathname === '/health/liveliness');
    expect(new Set(greetings.map(({ key }) => key))).toEqual(new Set([undefined]));
    await gateway.close();
    expect((await read()).problem).toContain('Cannot reach');
  });

  test('a sign-in that is no stored key still shows the user’s budget', async () => {
    const { read, gateway } = await withKey(startLiteLlm);
    gateway.routes['GET /key/info'] = () => ({ status: 404 });
    const user = { user_email: 'a@example.com', spend: 1, max_budget: 5, budget_reset_at: '2027-01-01T00:00:00' };
    gateway.routes['GET /v2/user/info'] = () => ({ json: user });
    expect((await read()).statement).toMatchObject({
      budgets: [{ name: 'You', remaining: 4, resets: '2027-01-01T00:00:00Z' }],
      facts: { User: 'a@example.com' },
    });
  });

  test('without a database it says so', async () => {
    const { read, gateway } = await withKey(startLiteLlm);
    gateway.routes['GET /key/info'] = () => ({ status: 500 });
    expect((await read()).statement).toMatchObject({ budgets: [], note: expect.stringContaining('database') });
  });

  test('its prices and window reach the model, and an unwritten zero is no price', async () => {
    const { models, gateway, host } = await withKey(startLiteLlm);
    const { signal } = new AbortController();
    expect(await models.resolve({}, signal)).toMatchObject({
      limits: { window: 64_000 },
      prices: { input: 2, output: 10 },
    });

    const provider = await host.providers['openai-compatible']();
    const pricesWith = async (...infos: object[]) => {
      const data = infos.map((model_info) => ({ model_name: 'test-model', model_info }));
      gateway.routes['GET /v1/model/info'] = () => ({ json: { data } });
      return (await provider.listModels({ ...models.profileFor({}).server, key: KEY }, signal))[0]?.prices;
    };
    const zero = { input_cost_per_token: 0, output_cost_per_token: 0 };
    expect(await pricesWith(zero)).toBeUndefined();
    expect(await pricesWith({ ...zero, pricing_overrides: Object.keys(zero) })).toEqual({ input: 0, output: 0 });
    expect(
      await pricesWith({ ...zero, output_cost_per_token: 1 }, { ...zero, output_cost_per_token: 2 }),
    ).toBeUndefined();
  });
});

describe('OpenRouter', () => {
  test('counts a limit that resets by its own period, and says that the credit is hidden', async () => {
    const { read } = await withKey(startOpenRouter);
    expect((await read()).statement).toEqual({
      budgets: [{ name: 'This key', spent: 25.5, limit: 100, remaining: 74.5, resets: 'monthly' }],
      facts: { 'Today (UTC)': '$1.25', 'This week': '$8.00', 'This month': '$25.50' },
      note: expect.stringContaining('does not show the account’s credit'),
    });
  });

  test('shows the credit where the key may see it', async () => {
    const { read, gateway } = await withKey(startOpenRouter);
    Object.assign(gateway.key, { limit: null, limit_remaining: null, limit_reset: null });
    gateway.routes['GET /api/v1/credits'] = () => ({ json: { data: { total_credits: 300, total_usage: 260 } } });
    expect((await read()).statement?.budgets).toEqual([
      { name: 'Credit', remaining: 40 },
      { name: 'This key', spent: 225.5 },
    ]);
  });
});

describe.each([
  ['LiteLLM', startLiteLlm, '/key/info'],
  ['OpenRouter', startOpenRouter, '/api/v1/key'],
])('the key at %s', (_, start, path) => {
  test('is in no report, whole or in part, even when it is refused', async () => {
    const { read, gateway } = await withKey(start);
    if ('info' in gateway) gateway.info.key_alias = KEY;
    const accepted = await read();
    gateway.keys.clear();
    const refused = await read();
    expect(refused.problem).toContain('refused the API key');
    expect(JSON.stringify([accepted, refused])).not.toMatch(/5d1c|2b4/);
  });

  test('follows no redirect', async () => {
    const [{ read, gateway }, elsewhere] = [await withKey(start), await modelServer()];
    gateway.routes[`GET ${path}`] = () => ({ status: 307, headers: { location: elsewhere.origin + path } });
    expect((await read()).problem).toContain('redirected');
    expect(elsewhere.lookups).toEqual([]);
  });

  test('is not asked for: without one there is an offer to sign in, and no fault', async () => {
    const { read, prompts } = accountRig(await start());
    const account = await read();
    expect(account).toMatchObject({ access: 'no-key', canSignIn: true });
    expect([account.problem, account.statement, prompts]).toEqual([undefined, undefined, []]);
  });
});

test.each(['/v1', '/api/v1'])(
  'a plain server at %s offers nothing, and gets the key on no other route',
  async (prefix) => {
    const server = await modelServer({ prefix });
    const { read, setKey, signIn } = accountRig({ ...server, baseUrl: server.origin + prefix });
    await setKey(KEY);
    expect(await read()).toEqual({ server: new URL(server.origin).host, access: 'key', canSignIn: false });
    await expect(signIn()).rejects.toThrow('offers no sign-in');
    expect(server.lookups).not.toEqual([]);
    expect(JSON.stringify(server.lookups)).not.toContain(KEY);
  },
);

test('a server that is down is not said to offer nothing', async () => {
  const { read, gateway } = await withKey(startLiteLlm);
  await gateway.close();
  expect((await read()).problem).toContain('Cannot reach');
});
