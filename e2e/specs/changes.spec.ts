import { existsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { runAxe } from '../pages/support/axe';
import { button, enter, expect, expectEnding, feed, lastRow, messageBox, settingsFor, test } from './support/chat';

const files = { 'a.txt': 'one\r\n', 'b.txt': 'bee\n', 'lib/.git/HEAD': 'ref: refs/heads/main\n' };
const replace = (path: string, oldText: string, newText: string) => ({
  name: 'workspace_replace_text',
  arguments: { path, oldText, newText },
});

test('changes can be reverted, listed, rewound and undone after a reload', async ({ launch, startServer }) => {
  const server = await startServer();
  const vscode = await launch({ files, settings: { ...settingsFor(server), 'outrigger.toolApprovalMode': 'auto' } });
  const { chat, page } = vscode;
  const dialog = (name: string) => chat.getByRole('dialog', { name, exact: true });
  const inDialog = (name: string) => chat.locator('dialog').last().getByRole('button', { name, exact: true });
  const items = (name: string) => chat.getByRole('list', { name, exact: true }).getByRole('listitem');
  const expectText = (path: string, text: string) => expect.poll(() => vscode.readFile(path)).toBe(text);
  const hasNewFile = () => existsSync(join(vscode.folder, 'lib/new.txt'));
  const expectAccessible = async () =>
    expect(await runAxe((await (await messageBox(vscode).elementHandle())!.ownerFrame())!)).toEqual([]);
  await vscode.openChat();

  await test.step('an automatic edit says so, and is reverted and redone', async () => {
    server.reply({ calls: [replace('a.txt', 'one', 'two')] });
    server.reply({ text: 'First done.' });
    await enter(vscode, 'First');
    await expectEnding(vscode, 'First done.');
    await expect(feed(vscode)).toContainText('Applied automatically');
    await button(vscode, 'Revert: Edit a.txt').press('Enter');
    await expect(button(vscode, 'Redo: Edit a.txt')).toBeFocused();
    await expectText('a.txt', 'one\r\n');
    await page.keyboard.press('Enter');
    await expect(button(vscode, 'Changes: 1 file')).toBeVisible();
    await expectText('a.txt', 'two\r\n');
    await button(vscode, 'Open diff: Edit a.txt').click();
    await expect(page.locator('.monaco-diff-editor')).toContainText('two');
  });

  await test.step('the drawer follows the agent, and the model sees its own changes', async () => {
    const create = { name: 'workspace_write_file', arguments: { path: 'lib/new.txt', content: 'new\n' } };
    const calls = [replace('a.txt', 'two', 'three'), replace('b.txt', 'bee', 'wasp'), create];
    const held = server.reply({ text: 'Now more.', holdAfter: 'Now', calls });
    server.reply({ calls: [{ name: 'workspace_pending_changes', arguments: {} }] });
    server.reply({ text: 'Second done.' });
    await enter(vscode, 'Second');
    await button(vscode, 'Changes: 1 file').click();
    await expect(items('Files')).toHaveCount(1);
    held.release();
    await expect(items('Files')).toHaveText([/a\.txt.*\+1 −1/, /b\.txt/, /new\.txt new.*\+1 −0/]);
    await expectEnding(vscode, 'Second done.');
    expect(JSON.stringify(server.requests.at(-1)!.body)).toContain('-one\\n+three');
    await expectAccessible();
    await button(vscode, 'Open diff: a.txt').click();
    await expect(page.locator('.monaco-diff-editor')).toContainText('three');
    await button(vscode, 'Undo file: lib/new.txt').click();
    await expect(items('Files')).toHaveCount(2);
    expect(hasNewFile()).toBe(false);
    await inDialog('Redo: Create lib/new.txt').click();
    await expect(items('Files')).toHaveCount(3);
    await inDialog('Close').click();

    await button(vscode, 'Revert: Edit a.txt').first().click();
    await expect(feed(vscode).getByRole('alert')).toContainText('a.txt has changed since');
  });

  await test.step('Rewind keeps a hand edit, and is undone on its divider', async () => {
    await writeFile(join(vscode.folder, 'b.txt'), 'mine\n');
    await button(vscode, 'Rewind').last().click();
    await expect(items('Going back')).toHaveText([/a\.txt/, /new\.txt is removed/]);
    await expect(items('Staying as they are')).toHaveText(['b.txt has changed since']);
    await expectAccessible();
    await inDialog('Rewind').click();
    await expect(lastRow(vscode)).toContainText('2 files went back.');
    await expect(messageBox(vscode)).toHaveValue('Second');
    await expect(messageBox(vscode)).toBeFocused();
    expect([await vscode.readFile('a.txt'), await vscode.readFile('b.txt'), hasNewFile()]).toEqual([
      'two\r\n',
      'mine\n',
      false,
    ]);

    await button(vscode, 'Restore').click();
    await expect(items('Going back')).toHaveText([/a\.txt/, /new\.txt comes back/]);
    await inDialog('Restore').click();
    await expect(lastRow(vscode)).toContainText('Earlier version restored');
    await expect(dialog('Restore')).toBeHidden();
    expect([await vscode.readFile('a.txt'), hasNewFile()]).toEqual(['three\r\n', true]);
    expect(await vscode.readFile('lib/.git/HEAD')).toBe(files['lib/.git/HEAD']);
    await button(vscode, 'Revert: Create lib/new.txt').click();
    await expect(button(vscode, 'Changes: 2 files')).toBeVisible();
  });

  await test.step('Undo Recorded Changes works after a reload, and the model is told', async () => {
    await vscode.reload();
    await expect(button(vscode, 'Redo: Create lib/new.txt')).toBeVisible();
    const confirm = (name: string) =>
      page.locator('.monaco-dialog-box').getByRole('button', { name, exact: true }).click();
    const pick = async (label: string) => {
      await vscode.runCommand('Outrigger: Undo Recorded Changes');
      await expect(vscode.quickInput).toHaveAttribute('placeholder', /Choose a change/);
      await vscode.quickInput.fill(label);
      await page.locator('.quick-input-list .label-name').getByText(label, { exact: true }).first().click();
    };
    await pick('Edit a.txt');
    await confirm('Undo');
    await expect(button(vscode, 'Redo: Edit a.txt')).toBeVisible();
    await expectText('a.txt', 'two\r\n');

    server.reply({ text: 'Noted.' });
    await enter(vscode, 'Third');
    await expectEnding(vscode, 'Noted.');
    expect(JSON.stringify(server.requests.at(-1)!.body)).toContain('The user took back your change #2 to a.txt');

    await pick('Edit b.txt');
    await confirm('Remove Backup');
    await confirm('Remove');
    await vscode.runCommand('Outrigger: Show Changes');
    await expect(items('Recorded changes').filter({ hasText: 'backup removed' })).toHaveText([/Edit b\.txt/]);
    await inDialog('Remove all backups').click();
    await inDialog('Remove').click();
    await expect(items('Recorded changes').filter({ hasNotText: 'backup removed' })).toHaveCount(0);
  });
});
