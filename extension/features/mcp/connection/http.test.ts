import type { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { ListToolsRequestSchema, type ListToolsResult } from '@modelcontextprotocol/sdk/types.js';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { at, createRig, says, serve, signal } from './testing/rig';

const hello = (server: McpServer) => server.registerTool('hello', {}, () => says('Hello'));
const tool = (name: string) => ({ name, inputSchema: { type: 'object' as const } });

async function listed(page: (cursor: string | undefined) => object) {
  const server = await serve(({ server }) => {
    server.registerCapabilities({ tools: {} });
    server.setRequestHandler(ListToolsRequestSchema, ({ params }) => page(params?.cursor) as ListToolsResult);
  });
  const { connect, log } = createRig();
  const tools = await (await connect(at(server))).listTools(signal);
  return { names: tools.map(({ name }) => name), log: log.join('') };
}

test.each([
  ['http', false, 'http'],
  ['http', true, 'sse'],
  ['sse', true, 'sse'],
] as const)('%s, at a server whose sse is %s, speaks %s', async (transport, sse, spoken) => {
  const server = await serve(
    (each) => {
      hello(each);
      each.registerResource('notes', 'test://notes', {}, ({ href }) => ({ contents: [{ uri: href, text: 'Notes' }] }));
    },
    { sse },
  );
  const connection = await createRig().connect(at(server, { transport, headers: { 'X-Team': 'blue' } }));
  expect(connection.server).toEqual({ name: 'loopback', version: '1.0.0', transport: spoken });
  expect(await connection.callTool('hello', {}, { signal })).toEqual(says('Hello'));
  expect(await connection.listResources(signal)).toMatchObject([{ uri: 'test://notes' }]);
  expect((await connection.readResource('test://notes', signal)).contents).toMatchObject([{ text: 'Notes' }]);
  expect(await connection.listPrompts(signal)).toEqual([]);
  expect(new Set(server.requests.map(({ headers }) => headers['x-team']))).toEqual(new Set(['blue']));
});

test('closing ends the session, and is no loss', async () => {
  const server = await serve(hello);
  const { connect, lost } = createRig();
  const connection = await connect(at(server));
  await connection.close();
  expect(server.requests.map(({ verb }) => verb)).toContain('DELETE');
  expect(lost).toEqual([]);
  await expect(connection.ping(signal)).rejects.toThrow('was closed');
});

test('the older transport is lost with its stream', async () => {
  const server = await serve(hello, { sse: true });
  const { connect, lost } = createRig();
  await connect(at(server));
  server.cutConnections();
  await expect.poll(() => lost).toEqual(['The server closed its event stream.']);
});

test('the newer transport is lost when its stream cannot be opened again', async () => {
  let streams = 0;
  const server = await serve(hello, {
    intercept({ verb }, response) {
      if (verb !== 'GET') return false;
      if (streams++ > 0) response.writeHead(502).end();
      else response.writeHead(200, { 'content-type': 'text/event-stream' }).end('retry: 1\n\n');
      return true;
    },
  });
  const { connect, lost } = createRig();
  await connect(at(server));
  await expect.poll(() => lost).toEqual(['The server stopped answering.']);
});

test('an error answers a ping', async () => {
  const server = await serve((each) => each.server.removeRequestHandler('ping'));
  await expect((await createRig().connect(at(server))).ping(signal)).resolves.toBeUndefined();
});

test('the handshake has two minutes', async () => {
  const timers = vi.spyOn(globalThis, 'setTimeout');
  onTestFinished(() => timers.mockRestore());
  await createRig().connect(at(await serve(hello)));
  const waits = timers.mock.calls.map(([, milliseconds]) => milliseconds);
  expect(waits).toContain(120_000);
  expect(waits).not.toContain(60_000);
});

describe('F2', () => {
  test('every page is read, and each tool is kept once', async () => {
    const { names } = await listed((cursor) =>
      cursor ? { tools: [tool('b'), tool('c')] } : { tools: [tool('a'), tool('b')], nextCursor: '2' },
    );
    expect(names).toEqual(['a', 'b', 'c']);
  });

  test('a cursor that never changes ends the list', async () => {
    const { names, log } = await listed(() => ({ tools: [tool('a')], nextCursor: 'same' }));
    expect(names).toEqual(['a']);
    expect(log).toContain('repeats a page');
  });

  test('a list without an end is cut', async () => {
    const { names, log } = await listed((cursor = '0') => ({
      tools: Array.from({ length: 3000 }, (_, index) => tool(`${cursor}-${index}`)),
      nextCursor: `${cursor}0`,
    }));
    expect(names).toHaveLength(10_000);
    expect(log).toContain('too long');
  });

  test('a malformed tool is named, and hides no other', async () => {
    const { names, log } = await listed(() => ({ tools: [{ name: 'broken' }, tool('a')] }));
    expect(names).toEqual(['a']);
    expect(log).toContain('broken. inputSchema');
  });

  test('a forgotten session is opened once for all who wait, and each call runs once', async () => {
    const run = vi.fn(() => says('Done'));
    const server = await serve((each) => each.registerTool('work', {}, run));
    const { connect, changed, lost } = createRig();
    const connection = await connect(at(server));
    server.forgetSessions();
    await Promise.all([1, 2, 3].map(() => connection.callTool('work', {}, { signal })));
    expect(run).toHaveBeenCalledTimes(3);
    expect(server.servers).toHaveLength(2);
    expect({ changed, lost }).toEqual({ changed: ['tools', 'resources', 'prompts'], lost: [] });
  });

  test('a server that forgets every session is not tried for ever', async () => {
    const server = await serve(hello, {
      intercept: ({ method }, response) => method === 'tools/list' && Boolean(response.writeHead(404).end()),
    });
    const { connect, changed } = createRig();
    await expect((await connect(at(server))).listTools(signal)).rejects.toThrow('HTTP 404');
    expect(server.servers).toHaveLength(2);
    expect(changed).toEqual([]);
  });
});

describe('an address that cannot be used', () => {
  test.each([
    ['http://mcp.invalid/mcp', 'must start with https://, unless'],
    ['file:///mcp', 'starts with https://'],
    ['not a url', 'starts with https://'],
    ['https://me:hunter22@mcp.invalid/', 'must not hold a user name'],
  ])('%s is refused without a request', async (url, message) => {
    const fetch = vi.spyOn(globalThis, 'fetch').mockRejectedValue(new Error('A request was made.'));
    onTestFinished(() => fetch.mockRestore());
    await expect(createRig().connect(at({ url }))).rejects.toThrow(message);
    expect(fetch).not.toHaveBeenCalled();
  });

  test('a browser’s bare failure is explained as CORS', async () => {
    const server = await serve(hello);
    const fetch = vi.spyOn(globalThis, 'fetch').mockRejectedValue(new TypeError('Failed to fetch'));
    onTestFinished(() => fetch.mockRestore());
    await expect(createRig().connect(at(server))).rejects.toThrow(/CORS.*expose Mcp-Session-Id/);
  });

  test('Node’s cause is passed on', async () => {
    const server = await serve(hello, { intercept: (_, response) => Boolean(response.destroy()) });
    await expect(createRig().connect(at(server))).rejects.toThrow(/^Could not reach http:\S+ other side closed\.$/);
  });

  test('a wrong path reports the newer transport’s error', async () => {
    const { url } = await serve(hello);
    await expect(createRig().connect(at({ url: `${url}x` }))).rejects.toThrow(
      'The server answered HTTP 404. Not found',
    );
  });

  test('a silent server can be given up on', async () => {
    const stop = new AbortController();
    const server = await serve(hello, { intercept: () => (stop.abort(new Error('Enough')), true) });
    await expect(createRig().connect(at(server), { signal: stop.signal })).rejects.toThrow('Enough');
  });
});
