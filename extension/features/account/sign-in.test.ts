import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { startGateway } from '../../../e2e/servers/gateways/gateway';
import { startLiteLlm } from '../../../e2e/servers/gateways/litellm';
import { metadataAt, oauthRoutes } from '../../../e2e/servers/gateways/oauth';
import { startOpenRouter } from '../../../e2e/servers/gateways/openrouter';
import { modelServer } from '../../testing/model-host';
import { Models } from '../models/models';
import { accountRig, agree, chatId } from './testing/rig';

function startStandard() {
  const keys = new Set<string>();
  const routes = oauthRoutes(keys, '/v1');
  routes['GET /.well-known/oauth-authorization-server'] = ({ url }) => ({ json: metadataAt(url) });
  routes['GET /.well-known/oauth-protected-resource/v1'] = ({ url: { origin } }) => ({
    json: { resource: `${origin}/v1`, authorization_servers: [origin] },
  });
  return startGateway({ keys, routes, options: {}, admit: () => undefined });
}

function fakeTimers(...toFake: ('Date' | 'setTimeout')[]) {
  vi.useFakeTimers({ toFake });
  onTestFinished(() => void vi.useRealTimers());
}

describe.each([
  ['OpenRouter', startOpenRouter, 'POST /api/v1/auth/keys'],
  ['LiteLLM', startLiteLlm, 'POST /token'],
  ['a server with standard metadata', startStandard, 'POST /token'],
])('signing in at %s', (name, start, tokenRoute) => {
  async function setUp() {
    const gateway = await start();
    const rig = accountRig(gateway);
    /** Starts, and stops where the user has agreed but the browser has yet to come back. */
    async function halfway() {
      const opened = new Promise<string>((resolve) => (rig.browser.open = async (url) => !void resolve(url)));
      const outcome = rig.signIn().catch((error: Error) => error.message);
      return { outcome, back: await agree(await opened) };
    }
    return { ...rig, gateway, halfway };
  }

  test('stores the key for that endpoint, and signing out removes it', async () => {
    const { gateway, signIn, read, storedKey, accounts, secrets } = await setUp();
    expect(await signIn()).toBe(true);
    expect([await storedKey()]).toEqual([...gateway.keys]);
    expect((await read()).access).toBe('signed-in');
    const advice = await accounts.signOut(chatId);
    expect(advice?.includes('revoke it at') ?? false).toBe(name === 'OpenRouter');
    expect(secrets.size).toBe(0);
  });

  test('works for a server that has no profile yet, and sends its old key nowhere', async () => {
    const { gateway, accounts, storedKey, setKey } = await setUp();
    await setKey('sk-old');
    await accounts.signIn({ provider: 'openai-compatible', baseUrl: gateway.baseUrl, headers: {} });
    expect(gateway.keys).toContain(await storedKey());
    expect(gateway.visits.filter(({ key }) => key)).toEqual([]);
  });

  test('a visit without the state is ignored, and the right one still counts', async () => {
    const { halfway } = await setUp();
    const { outcome, back } = await halfway();
    expect((await fetch(`${back.origin}/signed-in/other?code=theirs`)).status).toBe(404);
    await fetch(back);
    expect(await outcome).toBe(true);
  });

  test('a refusal names its cause and keeps the old key', async () => {
    const { halfway, setKey, storedKey } = await setUp();
    await setKey('sk-old');
    const { outcome, back } = await halfway();
    back.searchParams.delete('code');
    back.searchParams.set('error', 'access_denied');
    await fetch(back);
    expect(await outcome).toContain('access_denied');
    expect(await storedKey()).toBe('sk-old');
  });

  test('Cancel stores nothing and stops listening', async () => {
    const { halfway, accounts, secrets } = await setUp();
    const { outcome, back } = await halfway();
    accounts.cancelSignIn();
    expect(await outcome).toBe(false);
    await expect(fetch(back)).rejects.toThrow('fetch failed');
    expect(secrets.size).toBe(0);
  });

  test('a second try ends the first', async () => {
    const { halfway } = await setUp();
    const [first, second] = [await halfway(), await halfway()];
    await fetch(second.back);
    expect([await first.outcome, await second.outcome]).toEqual([false, true]);
  });

  test('the code follows no redirect, and a failure quotes no secret', async () => {
    const [{ gateway, signIn, secrets }, elsewhere] = [await setUp(), await modelServer()];
    gateway.routes[tokenRoute] = () => ({ status: 307, headers: { location: elsewhere.origin } });
    await expect(signIn()).rejects.toThrow('Redirects are never followed');
    expect(elsewhere.lookups).toEqual([]);
    gateway.routes[tokenRoute] = () => ({ json: { token: 'unexpected-5d1c' } });
    await expect(signIn()).rejects.toThrow(/failed\. Its answer could not be read\.$/);
    expect(secrets.size).toBe(0);
  });
});

test('a sign-in gives up after five minutes', async () => {
  const { browser, signIn } = accountRig(await startOpenRouter());
  fakeTimers('setTimeout');
  browser.open = async () => !void vi.advanceTimersByTime(300_000);
  await expect(signIn()).rejects.toThrow('not finished in 5 minutes');
});

test('an answer with another state is refused', async () => {
  const gateway = await startLiteLlm();
  const { browser, signIn } = accountRig(gateway);
  browser.open = async (url) => {
    const back = await agree(url);
    back.searchParams.set('state', 'other');
    return (await fetch(back)).ok;
  };
  await expect(signIn()).rejects.toThrow('another sign-in');
  expect(gateway.keys.size).toBe(0);
});

test('LiteLLM refuses the editor’s own scheme, so loopback is used, or the user is told', async () => {
  const { browser, signIn } = accountRig(await startLiteLlm());
  const close = vi.fn();
  browser.callbacks.unshift(async (path) => ({ url: `vscode://o.o${path}`, visited: new Promise(() => {}), close }));
  expect(await signIn()).toBe(true);
  expect(close).toHaveBeenCalledOnce();
  browser.callbacks.pop();
  await expect(signIn()).rejects.toThrow('Set a key instead');
});

test.each([
  { token_endpoint: 'http://127.0.0.1:1/token' },
  { authorization_endpoint: 'command:workbench.action.quit' },
  { issuer: 'http://127.0.0.1:1' },
  { code_challenge_methods_supported: ['plain'] },
])('metadata with %j is no offer', async (change) => {
  const gateway = await startStandard();
  gateway.routes['GET /.well-known/oauth-authorization-server'] = ({ url }) => ({
    json: { ...metadataAt(url), ...change },
  });
  expect((await accountRig(gateway).read()).canSignIn).toBe(false);
});

describe('a token that expires', () => {
  const HOUR = 3_600_000;

  async function signedIn() {
    fakeTimers('Date');
    const gateway = await startLiteLlm();
    const rig = accountRig(gateway);
    await rig.signIn();
    const keyAfter = (hours: number, models = rig.models) => {
      vi.setSystemTime(Date.now() + hours * HOUR);
      return models.keyFor(rig.server);
    };
    return { ...rig, gateway, keyAfter, first: await rig.storedKey() };
  }

  test('is renewed once in its last hour, also after a reload, and again a day later', async () => {
    const { gateway, keyAfter, first, host } = await signedIn();
    expect(await keyAfter(22)).toBe(first);
    const reloaded = new Models(host);
    const [second, same] = await Promise.all([keyAfter(1.5, reloaded), keyAfter(0, reloaded)]);
    expect(same).toBe(second);
    expect([first, second, await keyAfter(30)]).toEqual([...gateway.keys]);
  });

  test('serves while it lasts if renewal is refused, and then asks for a new sign-in', async () => {
    const { gateway, keyAfter, first } = await signedIn();
    gateway.routes['POST /token'] = () => ({ status: 400, json: { error: 'invalid_grant' } });
    expect(await keyAfter(23.5)).toBe(first);
    await expect(keyAfter(1)).rejects.toMatchObject({
      message: expect.stringContaining('has ended'),
      options: { remedy: 'connect' },
    });
  });

  test('that has ended is offered a new sign-in, and so is one that was revoked', async () => {
    const { gateway, read, signIn } = await signedIn();
    gateway.keys.clear();
    expect(await read()).toMatchObject({ access: 'ended', canSignIn: true });
    await signIn();
    expect((await read()).access).toBe('signed-in');
    gateway.routes['POST /token'] = () => ({ status: 400, json: { error: 'invalid_grant' } });
    vi.setSystemTime(Date.now() + 25 * HOUR);
    expect(await read()).toMatchObject({ access: 'ended', canSignIn: true });
  });

  test('is renewed by an answer with its lifetime as text, and null for a new refresh token', async () => {
    const { gateway, keyAfter } = await signedIn();
    let serial = 0;
    gateway.routes['POST /token'] = () => ({
      json: { access_token: `new-${++serial}`, token_type: 'bearer', expires_in: '86400', refresh_token: null },
    });
    expect([await keyAfter(25), await keyAfter(1), await keyAfter(25)]).toEqual(['new-1', 'new-1', 'new-2']);
  });

  test('does not come back when the user signs out during its renewal', async () => {
    const { gateway, keyAfter, secrets } = await signedIn();
    const renew = gateway.routes['POST /token']!;
    gateway.routes['POST /token'] = (visit) => (secrets.clear(), renew(visit));
    expect(await keyAfter(25)).toBeUndefined();
    expect(secrets.size).toBe(0);
  });
});
