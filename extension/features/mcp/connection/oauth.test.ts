import { expect, onTestFinished, test, vi } from 'vitest';
import { startGuardedMcpServer } from '../../../../e2e/servers/mcp-oauth';
import { checkSignInAddress } from './sign-in-address';
import { at, createRig, says, serve, signal } from './testing/rig';

const interactive = { isInteractive: true };

async function guarded() {
  const run = vi.fn(() => says('Done'));
  const server = await startGuardedMcpServer((each) => each.registerTool('work', {}, run));
  onTestFinished(() => server.close());
  const asked = (path: string) => server.issuer.requests.filter(({ url }) => url.pathname === path);
  return { server, run, asked, address: at(server, { headers: { 'X-Api-Key': 'for-the-server' } }), ...createRig() };
}

test('a browser opens only for a user who is there, and the sign-in is kept', async () => {
  const { connect, address, server, visit, stored } = await guarded();
  await expect(connect(address)).rejects.toMatchObject({ kind: 'sign-in' });
  expect(server.issuer.requests).toEqual([]);
  await connect(address, interactive);
  await createRig(stored).connect(address);
  expect(visit).toHaveBeenCalledOnce();
  expect(server.issuer.requests.filter(({ headers }) => headers['x-api-key'])).toEqual([]);
});

test('calls that meet a lapsed token share one refresh', async () => {
  const { connect, address, server, visit, run, asked } = await guarded();
  const connection = await connect(address, interactive);
  server.accessTokens.clear();
  await Promise.all([1, 2, 3].map(() => connection.callTool('work', {}, { signal })));
  expect(run).toHaveBeenCalledTimes(3);
  expect(asked('/token')).toHaveLength(2);
  expect(visit).toHaveBeenCalledOnce();
});

test('a revoked sign-in waits for the user', async () => {
  const { connect, address, server, visit } = await guarded();
  const connection = await connect(address, interactive);
  server.accessTokens.clear();
  server.refreshTokens.clear();
  await expect(connection.ping(signal)).rejects.toMatchObject({ kind: 'sign-in' });
  expect(visit).toHaveBeenCalledOnce();
  await (await connect(address, interactive)).ping(signal);
});

test('a wider scope is asked for at the next sign-in, with the one that is held', async () => {
  const { connect, address, server, run, asked } = await guarded();
  server.needs['tools/call'] = 'write';
  const first = await connect(address, interactive);
  await expect(first.callTool('work', {}, { signal })).rejects.toThrow('more permissions (write)');
  await (await connect(address, interactive)).callTool('work', {}, { signal });
  expect(asked('/').map(({ url }) => url.searchParams.get('scope'))).toEqual(['read', 'read write']);
  expect(run).toHaveBeenCalledOnce();
});

test.each([
  [() => 'code=c&state=other', 'another sign-in'],
  [(state: string) => `error=access_denied&state=${state}`, 'did not sign you in: access_denied'],
])('a bad answer from the browser is not redeemed (%#)', async (query, message) => {
  const { connect, address, visit, asked, stored } = await guarded();
  visit.mockImplementation(async (page) => {
    const { searchParams } = new URL(page);
    return (await fetch(`${searchParams.get('redirect_uri')}?${query(searchParams.get('state') ?? '')}`)).ok;
  });
  await expect(connect(address, interactive)).rejects.toThrow(message);
  expect(asked('/token')).toEqual([]);
  expect(stored.size).toBe(0);
});

test('a registered client’s sign-in is not used for another client', async () => {
  const { connect, server, askSecret, asked } = await guarded();
  askSecret.mockResolvedValue('');
  await connect(at(server, { oauth: { clientId: 'one' } }), interactive);
  expect(asked('/register')).toEqual([]);
  await expect(connect(at(server, { oauth: { clientId: 'two' } }))).rejects.toThrow('needs you to sign in');
});

test('a server that wants a token but has no OAuth says what to do', async () => {
  const server = await serve(() => {}, {
    intercept: ({ url }, response) => url.pathname === '/mcp' && Boolean(response.writeHead(401).end()),
  });
  await expect(createRig().connect(at(server), interactive)).rejects.toThrow(
    /^The sign-in could not begin. HTTP 404. If the server takes a token/,
  );
});

test.each(['http://id.invalid/', 'https://localhost/', 'command:workbench.action.quit'])(
  'a remote server cannot send its users to %s',
  (page) => expect(() => checkSignInAddress(page, new URL('https://mcp.invalid/'))).toThrow('not a safe address'),
);
