import { expect, test } from 'vitest';
import { NeedsCredential } from './port';
import { at, createRig, serve, signal } from './testing/rig';

const secretHeader = { name: 'Authorization', scheme: 'Bearer' };
const interactive = { isInteractive: true };

async function guarded(sse = false) {
  const guard = { token: 'first-word' };
  const server = await serve(() => {}, {
    sse,
    intercept: ({ headers }, response) =>
      headers.authorization !== `Bearer ${guard.token}` && Boolean(response.writeHead(401).end()),
  });
  return { guard, server, address: at(server, { secretHeader, transport: sse ? 'sse' : 'http' }), ...createRig() };
}

test.each([false, true])('a token is asked for only of a user who is there, and kept (sse: %s)', async (sse) => {
  const { connect, address, askSecret, stored } = await guarded(sse);
  await expect(connect(address)).rejects.toMatchObject({ kind: 'token' });
  expect(askSecret).not.toHaveBeenCalled();
  askSecret.mockResolvedValue(' Bearer first-word\n');
  await connect(address, interactive);
  await createRig(stored).connect(address);
  expect(askSecret).toHaveBeenCalledOnce();
});

test('after a 401 it is asked for again', async () => {
  const { connect, address, askSecret, guard } = await guarded();
  askSecret.mockResolvedValueOnce('first-word').mockResolvedValueOnce('second-word');
  const connection = await connect(address, interactive);
  guard.token = 'second-word';
  await expect(connection.ping(signal)).rejects.toThrow(NeedsCredential);
  await connect(address, interactive);
  expect(askSecret).toHaveBeenLastCalledWith(expect.any(String), expect.stringContaining('refused the stored token'));
});

test('a wrong token is asked for twice at most, and a dismissed box once', async () => {
  const { connect, address, askSecret } = await guarded();
  await expect(connect(address, interactive)).rejects.toThrow('No token was given.');
  askSecret.mockResolvedValue('wrong-word');
  await expect(connect(address, interactive)).rejects.toThrow('The server refused the token.');
  expect(askSecret).toHaveBeenCalledTimes(3);
});

test('a token belongs to its endpoint, and can be forgotten', async () => {
  const { connect, connector, address, askSecret, stored } = await guarded();
  askSecret.mockResolvedValue('first-word');
  await connect(address, interactive);
  await expect(connect({ ...address, url: `${address.url}/other` })).rejects.toThrow('needs a token');
  await connector.forgetCredentials(address);
  expect(stored.size).toBe(0);
});

test.each([
  ['{"version":2}', 'newer Outrigger'],
  ['{"version":1,"tok', 'damaged'],
])('the stored record %s is never overwritten', async (record, message) => {
  const { connect, address, askSecret, stored } = await guarded();
  askSecret.mockResolvedValue('first-word');
  await connect(address, interactive);
  for (const name of stored.keys()) stored.set(name, record);
  await expect(connect(address, interactive)).rejects.toThrow(message);
  expect([...stored.values()]).toEqual([record]);
});

test.each(['http', 'sse'] as const)('over %s, nothing follows a redirect to another origin', async (transport) => {
  const other = await serve(() => {});
  const server = await serve(() => {}, {
    intercept: (_, response) => Boolean(response.writeHead(307, { location: other.url }).end()),
  });
  const { connect, askSecret } = createRig();
  askSecret.mockResolvedValue('first-word');
  await expect(connect(at(server, { secretHeader, transport }), interactive)).rejects.toThrow('not followed');
  expect(other.requests).toEqual([]);
});

test('no secret appears in a message', async () => {
  const server = await serve(() => {}, {
    intercept: ({ headers, url }, response) =>
      Boolean(
        response.writeHead(500).end(`${headers['x-pin']} ${headers['x-api-key']} ${url.searchParams.get('key')}`),
      ),
  });
  const { connect, askSecret } = createRig();
  askSecret.mockResolvedValue('first-word');
  const more = { secretHeader: { name: 'X-Pin', scheme: '' }, headers: { 'X-Api-Key': 'second-word' } };
  await expect(connect(at({ url: `${server.url}?key=third-word` }, more), interactive)).rejects.toThrow(
    /^The server answered HTTP 500. \[hidden] \[hidden] \[hidden]$/,
  );
  await expect(connect(at(server, { headers: { 'X-Pin': 'a\nb' } }))).rejects.toThrow('The header “X-Pin” has');
});
