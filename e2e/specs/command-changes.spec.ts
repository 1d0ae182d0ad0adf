import { existsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { runAxe } from '../pages/support/axe';
import { startNpmRegistry } from '../servers/npm-registry';
import { button, enter, expect, expectEnding, feed, messageBox, settingsFor, test } from './support/chat';

const run = (command: string) => ({ calls: [{ name: 'terminal_run', arguments: { command } }] });
const UNTIL_RELEASED = 'until [ -e node_modules/go ]; do sleep 0.1; done';

test('what commands and installs change is listed and rewound @node', async ({ launch, startServer, codeServer }) => {
  const [server, registry] = [await startServer(), await startNpmRegistry([{ name: '@test/left', version: '1.0.0' }])];
  const manifest = JSON.stringify({ name: 'app', scripts: { postinstall: 'echo installed' } });
  const files = {
    'package.json': manifest,
    '.npmrc': registry.npmrc,
    'a.txt': 'one\n',
    'old/b.txt': 'bee\n',
    'mine.txt': '',
  };
  const vscode = await launch({ files, settings: settingsFor(server) });
  const { chat, page } = vscode;
  const items = (name: string) => chat.getByRole('list', { name, exact: true }).getByRole('listitem');
  const inDialog = (name: string) => chat.locator('dialog').last().getByRole('button', { name, exact: true });
  const expectAccessible = async () =>
    expect(await runAxe((await (await messageBox(vscode).elementHandle())!.ownerFrame())!)).toEqual([]);
  await vscode.openChat();

  await test.step('an install shows its command and scripts, and asks', async () => {
    server.reply({ calls: [{ name: 'packages_install', arguments: { packages: ['@test/left'] } }] });
    server.reply({ text: 'Installed.' });
    await enter(vscode, 'Install');
    await expect(chat.getByRole('group', { name: 'Command', exact: true })).toHaveText('npm install @test/left');
    await expect(feed(vscode)).toContainText('postinstall: echo installed');
    await button(vscode, 'Allow once').click();
    await expect(feed(vscode)).toContainText('Changed 2 files', { timeout: 60_000 });
    await expectEnding(vscode, 'Installed.');
    expect(await vscode.readFile('package.json')).toContain('@test/left');
    registry.close();
  });

  await test.step('a command that fails is recorded, without what the user saved meanwhile', async () => {
    server.reply(run(`echo two > a.txt; rm -r old; ln -s a.txt link; ${UNTIL_RELEASED}; exit 1`));
    server.reply({ text: 'It failed.' });
    await enter(vscode, 'Run');
    await button(vscode, 'Allow once').click();
    await expect.poll(() => vscode.readFile('a.txt')).toBe('two\n');
    await vscode.openFile('mine.txt');
    await page.keyboard.type('mine');
    await page.keyboard.press('Control+s');
    await expect.poll(() => vscode.readFile('mine.txt')).toBe('mine');
    await writeFile(join(vscode.folder, 'node_modules/go'), '');
    await expectEnding(vscode, 'It failed.');
    await expect(feed(vscode)).toContainText('Changed 3 files · 1 cannot be restored');
    await button(vscode, 'Show changes').last().click();
    await expect(items('Files')).toHaveText([/package-lock/, /package\.json/, /a\.txt/, /old\/b\.txt deleted/]);
    await expect(items('Cannot be restored')).toHaveText(['link was created by a command, and is a link']);
    await expectAccessible();
    await inDialog('Close').click();
  });

  await test.step('Revert takes back the command alone, and Redo brings it again', async () => {
    await chat.getByRole('button', { name: /^Revert: Run echo two/ }).click();
    await expect(feed(vscode)).toContainText('Reverted · 1 cannot be restored');
    const texts = await Promise.all(['a.txt', 'old/b.txt', 'mine.txt'].map((path) => vscode.readFile(path)));
    expect(texts).toEqual(['one\n', 'bee\n', 'mine']);
    await chat.getByRole('button', { name: /^Redo: Run echo two/ }).click();
    await expect(feed(vscode)).toContainText('Changed 3 files · 1 cannot be restored');
  });

  await test.step('a crash during a command leaves a trace, and Rewind restores what it can', async () => {
    server.reply(run('touch node_modules/begun; sleep 100'));
    await enter(vscode, 'Wait');
    await button(vscode, 'Allow once').click();
    await expect.poll(() => existsSync(join(vscode.folder, 'node_modules/begun'))).toBe(true);
    await codeServer.killExtensionHosts();
    await expect(feed(vscode)).toContainText('Changes not fully tracked');
    await expect(button(vscode, 'Continue')).toBeVisible();
    const first = chat.getByRole('article').first();
    await first.hover();
    await first.getByRole('button', { name: 'Rewind' }).click();
    await expect(items('Staying as they are')).toHaveText([/The window closed while it ran/, /^link /]);
    await inDialog('Rewind').click();
    await expect.poll(() => existsSync(join(vscode.folder, 'package-lock.json'))).toBe(false);
    for (const [path, text] of Object.entries({ ...files, 'mine.txt': 'mine' }))
      expect(await vscode.readFile(path)).toBe(text);
  });
});
