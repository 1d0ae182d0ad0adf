import { once } from 'node:events';
import { createServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import { pem, PUBLIC } from '../../extension/features/web-pages/testing/certificate';
import { runAxe } from '../pages/support/axe';
import { button, enter, expect, expectEnding, feed, settingsFor, test } from './support/chat';

const MARK = 'On the test network.';

/** Hands the packaged reader a network on which every name leads to this loopback port, and marks its description. */
const testNetwork = (port: number) => ({
  'package.json': JSON.stringify({
    name: 'test-network',
    version: '1.0.0',
    publisher: 'outrigger-tests',
    main: './extension.js',
    engines: { vscode: '^1.106.0' },
    contributes: { commands: [{ command: 'testNetwork.use', title: 'Use Test Network' }] },
  }),
  'extension.js': `
    const vscode = require('vscode');
    const { readdirSync, readFileSync } = require('node:fs');
    const network = {
      ca: ${JSON.stringify(pem)},
      resolve: async () => ['${PUBLIC}'],
      connect: () => require('node:net').connect(${port}, '127.0.0.1'),
    };
    exports.activate = () => vscode.commands.registerCommand('testNetwork.use', () => {
      const folder = vscode.extensions.getExtension('outrigger.outrigger').extensionPath + '/dist/node/chunks/';
      const paths = readdirSync(folder).map((name) => folder + name);
      const chunk = require(paths.find((path) => readFileSync(path, 'utf8').includes('exports.readPageTool')));
      const { readPageTool } = chunk;
      chunk.readPageTool = (workerPath) => ({ ...readPageTool(workerPath, network), description: '${MARK}' });
      void vscode.window.showInformationMessage('${MARK}');
    });`,
});

test('the packaged extension reads a page as Markdown, asking at each hop @webview', async ({
  launch,
  startServer,
}) => {
  const paths: unknown[] = [];
  const site = createServer({ key: pem, cert: pem }, ({ url }, response) => {
    paths.push(url);
    if (url !== '/v2') return response.writeHead(302, { location: 'https://other.test/v2' }).end();
    response.setHeader('content-type', 'text/html').end('<h1>Guide</h1><script>x()</script><a href="api">API</a>');
  }).unref();
  await once(site.listen(0, '127.0.0.1'), 'listening');
  const server = await startServer();
  const vscode = await launch({
    settings: { ...settingsFor(server), 'outrigger.toolApprovalMode': 'auto' },
    extensions: [testNetwork((site.address() as AddressInfo).port)],
  });
  await vscode.runCommand('Use Test Network');
  await expect(vscode.page.locator('.notifications-toasts')).toContainText(MARK);
  await vscode.openChat();
  // No page is asked for until it is certain that the reader cannot reach the real network.
  server.reply({ calls: [{ name: 'tools_describe', arguments: { names: ['web'] } }] });
  server.reply({ text: 'Hello.' });
  await enter(vscode, 'Hello');
  await expectEnding(vscode, 'Hello.');
  expect(JSON.stringify(server.requests.at(-1)!.body.tools)).toContain(MARK);

  const url = 'https://docs.test/guide?from=outrigger';
  server.reply({ calls: [{ name: 'web_read_page', arguments: { url } }] });
  server.reply({ text: 'It has an API.' });
  await enter(vscode, 'Read the guide');
  const facts = vscode.chat.getByRole('definition');
  await expect(facts).toHaveText(url);
  expect(await runAxe((await (await facts.elementHandle())!.ownerFrame())!)).toEqual([]);
  expect(paths).toEqual([]);
  await button(vscode, 'Allow once').click();
  await expect(feed(vscode)).toContainText('Follow redirect 1 to other.test');
  await expect(facts).toHaveText(['https://other.test/v2', url]);
  expect(paths).toEqual(['/guide?from=outrigger']);
  await button(vscode, 'Allow once').click();
  await expectEnding(vscode, 'It has an API.');
  const { content } = (server.requests.at(-1)!.body.messages as { content: string }[]).at(-1)!;
  expect(content).toMatch(/\n<untrusted-\w+>\n# Guide\n\n\[API\]\(https:\/\/other\.test\/api\)\n<\/untrusted-\w+>$/);
  site.close().closeAllConnections();
});

test('only the Node host offers commands and web pages, and the other says so @extra', async ({
  launch,
  startServer,
  host,
}) => {
  const server = await startServer();
  const vscode = await launch({ settings: settingsFor(server) });
  await vscode.openChat();
  server.reply({ calls: [{ name: 'tools_describe', arguments: { names: ['browser', 'packages', 'web'] } }] });
  server.reply({ text: 'Hello.' });
  await enter(vscode, 'Hello');
  await expectEnding(vscode, 'Hello.');
  const { tools, messages } = server.requests.at(-1)!.body;
  const offered = (tools as { function: { name: string } }[]).map((tool) => tool.function.name);
  const hostBound = [
    'browser_action',
    'packages_install',
    'terminal_run',
    'terminal_start',
    'terminal_status',
    'terminal_stop',
    'web_read_page',
  ];
  expect(hostBound.filter((name) => offered.includes(name))).toEqual(host === 'node' ? hostBound : []);
  expect(offered).toContain('workspace_read_file');
  for (const limit of ['You cannot open, check or read web pages', 'you cannot run commands'])
    expect(JSON.stringify(messages).includes(limit)).toBe(host === 'web');

  await vscode.runCommand('Outrigger: Manage Tool Permissions');
  await expect(vscode.chat.getByRole('dialog', { name: 'Tool permissions' })).toContainText(
    host === 'node' ? 'Manage allowed commands' : 'cannot run commands, start servers, or open web pages',
  );
  if (host === 'node') return;

  await vscode.page.keyboard.press('Escape');
  await enter(vscode, '/terminal ls');
  await expect(vscode.chat.getByRole('alert').filter({ hasText: 'This host has no commands' })).toBeVisible();
  await vscode.runCommand('Outrigger: Manage Allowed Commands');
  await expect(vscode.chat.getByRole('dialog', { name: 'Allowed commands' })).toContainText(
    'This host has no commands',
  );
  await vscode.runCommand('Outrigger: Show Terminal');
  await expect(vscode.page.locator('.notifications-toasts')).toContainText('Outrigger has no terminal here');
});
