import type { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { expect, it, onTestFinished } from 'vitest';
import { startGuardedMcpServer } from '../../../e2e/servers/mcp-oauth';
import { eventually } from '../../../shared/testing/waiting';
import { encodeText } from '../../core/log/storage';
import { says, serve } from './connection/testing/rig';
import { serversRig } from './testing/servers-rig';

const withEcho = (server: McpServer) => server.registerTool('echo', {}, () => says('Hello.'));
async function guarded() {
  const server = await startGuardedMcpServer(withEcho);
  onTestFinished(() => server.close());
  return server;
}
const fileOf = (wiki: object) => JSON.stringify({ mcpServers: { wiki } });

it('contacts a workspace’s server only while the user’s consent fits it', async () => {
  const { url } = await serve(withEcho);
  const rig = await serversRig([], { '.mcp.json': fileOf({ url }) });
  const { servers, host, disk, connect } = rig;
  await servers.reload({ announces: true });
  await servers.refresh();
  const first = await rig.until('wiki', 'needs-consent');
  await expect(servers.connect(first.id)).rejects.toThrow('may not be contacted');
  expect(host.announce.mock.calls).toEqual([[['wiki']]]);

  await disk.put('.mcp.json', fileOf({ url, headers: { Key: '${env:KEY}' } }));
  await expect(servers.allow(first.id, first.digest!)).rejects.toThrow('has changed');
  expect(connect).not.toHaveBeenCalled();
  await rig.allow('wiki');
  await rig.until('wiki', 'ready');
  const later = rig.openWindow();
  await later.reload();
  await rig.until('wiki', 'ready', later);

  await disk.put('.mcp.json', fileOf({ url, headers: { Key: '${env:OTHER}' } }));
  await servers.reload({ announces: true });
  expect(await rig.info('wiki')).toMatchObject({ state: 'needs-consent', problem: expect.stringContaining('changed') });
  expect([rig.toolNames(), servers.ready(), host.announce.mock.calls.length]).toEqual([[], [], 2]);

  await rig.allow('wiki');
  await rig.until('wiki', 'ready');
  await servers.refuse(first.id);
  expect([(await rig.info('wiki')).state, rig.toolNames()]).toEqual(['refused', []]);
});

it('allows nothing by a damaged file of consents, until the user starts over', async () => {
  const rig = await serversRig([], { '.mcp.json': fileOf({ url: (await serve(withEcho)).url }) });
  await rig.host.storage.write('mcp-consents.json', encodeText('{"version":'));
  await rig.servers.reload();
  await expect(rig.allow('wiki')).rejects.toThrow('damaged');
  await rig.servers.reset();
  await rig.allow('wiki');
  await rig.until('wiki', 'ready');
});

it('lets no silent, failing or same-named server hold up another', async () => {
  const [good, silent] = [await serve(withEcho), await serve(withEcho, { intercept: () => true })];
  const broken = {
    name: 'broken',
    command: process.execPath,
    args: ['-e', 'console.error("No " + "config"); process.exit(3)'],
  };
  const setting = [{ name: 'silent', url: silent.url }, broken, { name: 'wiki', url: good.url }];
  const rig = await serversRig(setting, { '.mcp.json': fileOf({ url: silent.url }) });
  await rig.servers.reload();
  await rig.until('wiki', 'ready');
  expect(await rig.until('broken', 'failed')).toMatchObject({
    log: 'No config\n',
    problem: expect.stringContaining('3'),
  });
  expect((await rig.servers.inventory()).servers.map(({ state }) => state)).toEqual([
    'connecting',
    'failed',
    'ready',
    'unusable',
  ]);
  expect(rig.toolNames()).toEqual(['mcp/wiki/echo']);
});

it('keeps a tool the same object until it or its endpoint changes', async () => {
  const [one, two] = [await serve(withEcho), await serve(withEcho)];
  const rig = await serversRig([{ name: 'wiki', url: one.url }]);
  const { servers } = rig;
  await servers.reload();
  const { id } = await rig.until('wiki', 'ready');
  const [echo] = servers.catalog.list();
  await servers.connect(id);
  await rig.until('wiki', 'ready');
  await eventually(() => expect(one.requests.filter(({ verb }) => verb === 'GET')).toHaveLength(2));
  one.servers[1]!.registerTool('more', {}, () => says(''));
  await eventually(() => expect(rig.toolNames()).toEqual(['mcp/wiki/echo', 'mcp/wiki/more']));
  expect(servers.catalog.list()[0]).toBe(echo);
  expect(echo!.source).toBe(one.url);

  const prepared = await echo!.prepare({}, {});
  rig.settings.value = [{ name: 'wiki', url: two.url }];
  await servers.reload();
  await rig.until('wiki', 'ready');
  expect(servers.catalog.list()[0]!.source).toBe(two.url);
  await expect(prepared.run({})).rejects.toThrow('did not run');
});

it('recovers a lost connection three times, and then waits for the user', async () => {
  const rig = await serversRig([{ name: 'wiki', url: (await serve(withEcho)).url }]);
  await rig.servers.reload();
  for (let losses = 0; losses < 4; losses++) {
    await rig.until('wiki', 'ready');
    rig.connect.mock.lastCall![1].onLost('It exited.');
  }
  const { id, problem } = await rig.until('wiki', 'failed');
  expect([problem, rig.waits, rig.toolNames()]).toEqual(['It exited.', [1000, 5000, 30_000], []]);
  await rig.servers.connect(id);
  await rig.until('wiki', 'ready');
});

it('finds out by a probe that a server has gone', async () => {
  const server = await serve(withEcho);
  const rig = await serversRig([{ name: 'wiki', url: server.url }]);
  await rig.servers.reload();
  const { id } = await rig.until('wiki', 'ready');
  expect(await rig.servers.probe(id)).toBeGreaterThanOrEqual(0);
  await server.close();
  await expect(rig.servers.probe(id)).rejects.toThrow('wiki');
  await rig.until('wiki', 'failed');
});

it('asks for an input and a token only when the user connects, and forgets both on signing out', async () => {
  const { url, requests } = await serve(withEcho);
  const rig = await serversRig([{ name: 'wiki', url, useSecretAuthToken: true, headers: { Team: '${input:team}' } }]);
  await rig.servers.reload();
  const { id, keeps } = await rig.until('wiki', 'needs-input');
  expect([keeps, rig.host.askInput.mock.calls]).toEqual([undefined, []]);

  rig.host.askInput.mockResolvedValue('blue');
  await rig.servers.connect(id);
  expect((await rig.until('wiki', 'needs-token')).keeps).toBe('inputs');
  rig.askSecret.mockResolvedValue('my-token');
  await rig.servers.connect(id);
  expect((await rig.until('wiki', 'ready')).keeps).toBe('credentials');
  expect(requests[0]!.headers).toMatchObject({ team: 'blue', authorization: 'Bearer my-token' });
  expect(rig.host.askInput).toHaveBeenCalledOnce();

  await rig.servers.signOut(id);
  await rig.until('wiki', 'needs-input');
  expect(rig.stored.size).toBe(0);
});

it('asks again for an input when the address changes, and overwrites no newer record', async () => {
  const [one, two] = [await serve(withEcho), await serve(withEcho)];
  const at = ({ url }: { url: string }) => [{ name: 'wiki', url, headers: { Key: '${input:key}' } }];
  const rig = await serversRig(at(one));
  rig.host.askInput.mockResolvedValue('for-the-first');
  await rig.servers.reload();
  const { id } = await rig.until('wiki', 'needs-input');
  await rig.servers.connect(id);
  await rig.until('wiki', 'ready');
  rig.settings.value = at(two);
  await rig.servers.reload();
  await rig.until('wiki', 'needs-input');
  expect(two.requests).toEqual([]);

  const [key] = rig.stored.keys();
  rig.stored.set(key!, '{"version":2}');
  await rig.servers.connect(id);
  expect(await rig.until('wiki', 'failed')).toMatchObject({
    problem: expect.stringContaining('newer'),
    keeps: 'inputs',
  });
  expect([...rig.stored.values()]).toEqual(['{"version":2}']);
});

it.each(['ready', 'connecting'] as const)('ends a program that is %s before it starts its successor', async (state) => {
  // It outstays the end of its input, and says whether the one before it still runs.
  const script = `
    const [, file, isSilent] = process.argv;
    try { process.kill(Number(fs.readFileSync(file, 'utf8')), 0); console.error('Second'); } catch { console.error('Alone'); }
    fs.writeFileSync(file, String(process.pid));
    console.error('Started');
    setInterval(() => {}, 1000);
    readline.createInterface(process.stdin).once('line', (line) => {
      const { id, params: { protocolVersion } } = JSON.parse(line);
      const result = { protocolVersion, capabilities: {}, serverInfo: { name: 'db', version: '1' } };
      if (isSilent !== 'true') console.log(JSON.stringify({ jsonrpc: '2.0', id, result }));
    });`;
  const rig = await serversRig();
  for (const last of [state === 'connecting', 'changed']) {
    rig.settings.value = [
      { name: 'db', command: process.execPath, args: ['-e', script, rig.disk.pathOf('pid'), last] },
    ];
    await rig.servers.reload();
    await eventually(async () => expect((await rig.info('db')).log).toContain('Started'));
    expect((await rig.until('db', last === true ? 'connecting' : 'ready')).log).toBe('Alone\nStarted\n');
  }
});

it('keeps the tools when one call needs a wider scope, and offers a sign-in', async () => {
  const server = await guarded();
  server.needs['tools/call'] = 'write';
  const rig = await serversRig([{ name: 'wiki', url: server.url }]);
  await rig.servers.reload();
  const { id } = await rig.until('wiki', 'needs-sign-in');
  await rig.servers.connect(id);
  await rig.until('wiki', 'ready');
  expect((await rig.call('mcp/wiki/echo')).content).toContain('more permissions (write)');
  expect(await rig.info('wiki')).toMatchObject({ state: 'ready', needsMoreScope: true });
  await rig.servers.connect(id);
  expect((await rig.until('wiki', 'ready')).needsMoreScope).toBeUndefined();
  expect((await rig.call('mcp/wiki/echo')).content).toContain('Hello.');
});

it('forgets a sign-in with the consent of the last server that uses it', async () => {
  const { url } = await guarded();
  const rig = await serversRig([], { '.mcp.json': JSON.stringify({ mcpServers: { wiki: { url }, twin: { url } } }) });
  await rig.servers.reload();
  await rig.allow('wiki');
  const { id } = await rig.until('wiki', 'needs-sign-in');
  await rig.servers.connect(id);
  await rig.until('wiki', 'ready');
  await rig.allow('twin');
  await rig.servers.refuse((await rig.until('twin', 'ready')).id);
  expect(rig.stored.size).toBe(1);
  await rig.servers.refuse(id);
  expect(rig.stored.size).toBe(0);
});
