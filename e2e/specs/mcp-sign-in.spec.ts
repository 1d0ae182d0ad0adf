import type { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { startMcpServer } from '../servers/mcp';
import { startGuardedMcpServer } from '../servers/mcp-oauth';
import { button, expect, test } from './support/chat';

const started: { close(): Promise<void> }[] = [];
test.afterEach(() => Promise.all(started.splice(0).map((server) => server.close())));

const setup = (server: McpServer) => server.registerTool('hello', {}, () => ({ content: [] }));

test('servers are reached with OAuth and over SSE, and one without CORS is explained', async ({ launch, host }) => {
  const servers = {
    guarded: await startGuardedMcpServer(setup),
    older: await startMcpServer(setup, { sse: true }),
    bare: await startMcpServer(setup, { cors: false }),
  };
  started.push(...Object.values(servers));
  const settings = { 'outrigger.mcpServers': Object.entries(servers).map(([name, { url }]) => ({ name, url })) };
  const vscode = await launch({ settings });
  const section = (name: string) => vscode.chat.getByRole('region', { name, exact: true });
  await vscode.openChat();
  await vscode.runCommand('Outrigger: Manage MCP Servers');
  await expect(section('older')).toContainText('Connected');
  await expect(section('bare')).toContainText(host === 'web' ? 'CORS' : 'Connected');

  const opened = vscode.page.context().waitForEvent('page');
  await button(vscode, 'Sign in: guarded').click();
  // code-server sends a loopback address to its port proxy, which is off, so the tab is taken to the sign-in page from here.
  const tab = await opened;
  await tab.waitForURL(/code_challenge/);
  await tab.goto(new URL(`/${new URL(tab.url()).search}`, servers.guarded.issuer.url).href, { waitUntil: 'commit' });
  await expect(section('guarded')).toContainText('1 tool');
  servers.guarded.accessTokens.clear();
  await button(vscode, 'Probe: guarded').click();
  await expect(section('guarded')).toContainText('It answered in');
  await button(vscode, 'Sign out: guarded').click();
  await expect(section('guarded')).toContainText('Needs sign-in');
});
