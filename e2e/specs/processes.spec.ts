import { runAxe } from '../pages/support/axe';
import { enter, expect, expectEnding, feed, settingsFor, test } from './support/chat';

const files = {
  'server.js': `
    require('node:http')
      .createServer((request, response) => {
        console.log('\\x1b[32mGET\\x1b[0m <b>' + request.url);
        response.setHeader('connection', 'close').end('served');
      })
      .listen(0, '127.0.0.1', () => console.log('Listening'));`,
};
const start = { name: 'terminal_start', arguments: { command: 'node server.js', waitSeconds: 60 } };
const answers = (address: string) =>
  fetch(address).then(
    ({ ok }) => ok,
    () => false,
  );

test('a server is followed and stopped in the drawer, and none outlives the window @node @extra', async ({
  launch,
  startServer,
}) => {
  const server = await startServer();
  const vscode = await launch({ files, settings: settingsFor(server) });
  const { page, chat } = vscode;
  await vscode.openChat();
  const terminalButton = chat.getByRole('button', { name: /^Terminal: / });
  await expect(terminalButton).toBeHidden();

  const fail = { name: 'terminal_run', arguments: { command: 'echo No such target; exit 2' } };
  server.reply({ calls: [start, fail, start], pieceLength: 1000 });
  server.reply({ text: 'Both are up.' });
  await enter(vscode, 'Serve it twice');
  for (const row of [1, 2, 3]) {
    await chat
      .locator(`article[aria-posinset="${row + 1}"]`)
      .getByRole('button', { name: 'Allow once' })
      .click();
  }
  await expectEnding(vscode, 'Both are up.');
  await expect(terminalButton).toHaveAccessibleName('Terminal: 3 commands, 2 running');

  await vscode.runCommand('Outrigger: Show Terminal');
  const drawer = chat.getByRole('dialog', { name: 'Terminal' });
  const [second, first, failed] = [0, 1, 2].map((position) => drawer.getByRole('listitem').nth(position));
  await expect(failed).toContainText(/echo No such target.*Exit code 2/);
  await expect(first).toContainText('Ready');
  const [stopped, left] = await Promise.all([first, second].map((entry) => entry.getByRole('link').innerText()));
  expect(await answers(`${stopped}hello`)).toBe(true);
  await expect(first.getByRole('group', { name: 'Output of node server.js' })).toHaveText('Listening\nGET <b>/hello');
  expect(await runAxe((await (await drawer.elementHandle())!.ownerFrame())!)).toEqual([]);

  await first.getByRole('button', { name: 'Stop node server.js' }).press('Enter');
  await expect(first).toContainText('Stopped');
  await expect(first.getByRole('button', { name: 'node server.js', exact: true })).toBeFocused();
  await expect(first.getByRole('link')).toBeHidden();
  expect([await answers(stopped), await answers(left)]).toEqual([false, true]);
  await first.getByRole('button', { name: 'Open the output of node server.js' }).click();
  await expect(page.locator('.editor-group-container .view-lines')).toContainText(/GET\s<b>\/hello/);

  await vscode.reload();
  await expect.poll(() => answers(left)).toBe(false);
  await vscode.openChat();
  await expect(feed(vscode)).toContainText(`Was ready on port ${new URL(left).port}`);
  await expect(terminalButton).toBeHidden();
  server.reply({ text: 'They are gone.' });
  await enter(vscode, 'Is it up?');
  await expectEnding(vscode, 'They are gone.');
  expect(JSON.stringify(server.requests.at(-1)!.body.messages)).toMatch(/process 3 \(node server.js\) does not run/);
});
