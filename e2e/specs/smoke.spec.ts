import { enter, expect, expectEnding, messageBox, settingsFor, test } from './support/chat';

const hostNames = { node: 'Node', web: 'Web Worker' };

/** Starts before Outrigger on the Node host, and lists every port that the host connects to in `contacts.txt`. */
const socketWatcher = {
  'package.json': JSON.stringify({
    name: 'socket-watcher',
    version: '1.0.0',
    publisher: 'outrigger-tests',
    main: './extension.js',
    engines: { vscode: '^1.106.0' },
    activationEvents: ['*'],
  }),
  'extension.js': `
    const file = require('vscode').workspace.workspaceFolders[0].uri.fsPath + '/contacts.txt';
    const { prototype } = require('node:net').Socket;
    const { connect } = prototype;
    prototype.connect = function (...args) {
      const [options] = args.flat();
      if (!options.path) require('node:fs').appendFileSync(file, options.host + ':' + options.port + '\\n');
      return connect.apply(this, args);
    };
    exports.activate = () => {};`,
};

test('the packaged extension starts on the host that the project names, and contacts nothing @both', async ({
  launch,
  startServer,
  host,
  page,
}) => {
  const server = await startServer();
  const requested = new Set<string>();
  page.context().on('request', (request) => requested.add(new URL(request.url()).host));
  const vscode = await launch({
    files: { 'contacts.txt': '' },
    extensions: host === 'node' ? [socketWatcher] : [],
    settings: {
      ...settingsFor(server),
      'outrigger.localServers': [{ label: 'Local', provider: 'ollama', baseUrl: server.origin }],
      'outrigger.mcpServers': [{ name: 'docs', url: `${server.origin}/mcp` }],
      'outrigger.a2aAgents': [{ label: 'Helper', agentCardUrl: server.origin }],
      'outrigger.completion.enabled': true,
    },
  });
  const contacts = async () =>
    [...requested, ...(await vscode.readFile('contacts.txt')).split('\n')].filter(
      (address) => address && address !== new URL(page.url()).host,
    );

  await vscode.runCommand('Outrigger: Get Started');
  await expect(page.getByRole('heading', { name: 'Get Started with Outrigger', level: 2 })).toBeVisible();
  await vscode.runCommand('Output: Show Output Channels...');
  await vscode.quickInput.fill('Outrigger');
  await page.getByRole('option', { name: /^Outrigger/ }).click();
  await expect(page.locator('.part.panel .view-lines')).toContainText(`Started on the ${hostNames[host]} host.`);
  expect(await contacts()).toEqual([]);

  await test.step('the walkthrough opens the chat, whose first message is seen to make contact', async () => {
    await page.getByRole('button', { name: 'Open Chat', exact: true }).click();
    await expect(messageBox(vscode)).toBeFocused();
    server.reply({ text: 'Hello.' });
    await enter(vscode, 'Hi');
    await expectEnding(vscode, 'Hello.');
    expect(await contacts()).toContain(new URL(server.origin).host);
  });
});
