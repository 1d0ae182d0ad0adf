import type { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { expect, it, onTestFinished } from 'vitest';
import { startGuardedMcpServer } from '../../../e2e/servers/mcp-oauth';
import { startSelfSignedServer } from '../../../e2e/servers/self-signed';
import { findingsOf } from '../../testing/health';
import { whyUnreachable } from './connection/server-fetch';
import { says, serve } from './connection/testing/rig';
import { mcpChecks } from './health';
import { serversRig } from './testing/servers-rig';

const withEcho = (server: McpServer) => server.registerTool('echo', {}, () => says('Hello.'));
const has = (words: string) => expect.stringContaining(words);

it('pings an allowed server, tries a failed one again, and hangs up on none', async () => {
  let isDown = true;
  const server = await serve(withEcho, {
    intercept: ({ headers }, response) => isDown && Boolean(response.writeHead(500).end(`No ${headers['x-api-key']}`)),
  });
  const headers = { 'x-api-key': 'planted-in-header' };
  const { servers } = await serversRig([{ name: 'wiki', url: `${server.url}?pw=planted-in-query`, headers }]);
  const check = async () => (await findingsOf(await mcpChecks(servers)))['wiki']!;
  const passed = {
    state: 'passed',
    address: new URL(server.url).origin,
    summary: 'It answered a ping, and offers 1 tool.',
  };
  expect((await check()).state).toBe('failed');
  isDown = false;
  expect(await check()).toEqual(passed);
  expect(server.requests.map(({ method }) => method)).toContain('ping');

  isDown = true;
  const failed = await check();
  expect(failed).toMatchObject({ state: 'failed', summary: has('HTTP 500') });
  expect(JSON.stringify(failed)).not.toContain('planted');
  expect(servers.ready()).toHaveLength(1);
});

it('names a proxy’s refusal, which Node wraps in a cancellation', () => {
  const refusal = new Error('Proxy response (407) !== 200 when HTTP Tunneling');
  const error = new TypeError('fetch failed', { cause: new Error('Request was cancelled.', { cause: refusal }) });
  expect(whyUnreachable(error)).toBe(`${refusal.message}.`);
});

it('starts nothing and contacts nothing without consent', async () => {
  const { url } = await serve(withEcho);
  const mcpServers = { wiki: { url }, program: { command: process.execPath, args: ['--version'] } };
  const { servers, connect } = await serversRig([], { '.mcp.json': JSON.stringify({ mcpServers }) });
  const waiting = { state: 'inapplicable', summary: has('consent') };
  expect(await findingsOf(await mcpChecks(servers))).toMatchObject({ wiki: waiting, program: waiting });
  expect(connect).not.toHaveBeenCalled();
});

it('gives each failure its fix, and begins no sign-in', async () => {
  const [guarded, selfSigned] = [await startGuardedMcpServer(withEcho), await startSelfSignedServer()];
  onTestFinished(() => guarded.close());
  onTestFinished(selfSigned.close);
  const { servers, connect } = await serversRig([
    { name: 'guarded', url: guarded.url },
    { name: 'company', url: selfSigned.origin },
    { name: 'empty' },
  ]);
  expect(await findingsOf(await mcpChecks(servers))).toMatchObject({
    guarded: { state: 'failed', fix: has('Sign in') },
    company: { state: 'failed', fix: has('root certificate') },
    empty: { state: 'failed', fix: has('definition') },
  });
  expect(connect.mock.calls.filter(([, { isInteractive }]) => isInteractive)).toEqual([]);
});
