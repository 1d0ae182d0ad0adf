import type { Locator } from '@playwright/test';
import { png } from '../../extension/testing/images';
import type { VsCode } from '../harness';
import { button, enter, expect, expectEnding, feed, messageBox, settingsFor, test } from './support/chat';
import { untilStored } from './support/stored';

const chip = (vscode: VsCode, name: string) => button(vscode, `Remove ${name}`);

async function dragToChat(vscode: VsCode, source: Locator): Promise<void> {
  const { mouse, keyboard } = vscode.page;
  const box = (await messageBox(vscode).boundingBox())!;
  await source.hover();
  await mouse.down();
  await mouse.move(box.x - 200, box.y, { steps: 4 });
  await keyboard.down('Shift');
  await mouse.move(box.x + 40, box.y + 10, { steps: 8 });
  await mouse.up();
  await keyboard.up('Shift');
}

/** As the browser delivers a pasted image or a file from the desktop. */
function transfer(vscode: VsCode, type: 'paste' | 'drop', name: string, bytes: Buffer): Promise<void> {
  return messageBox(vscode).evaluate(
    (box, given) => {
      const data = new DataTransfer();
      data.items.add(new File([new Uint8Array(given.bytes)], given.name));
      const init = { bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data };
      box.dispatchEvent(given.type === 'paste' ? new ClipboardEvent('paste', init) : new DragEvent('drop', init));
    },
    { type, name, bytes: [...bytes] },
  );
}

test('files, images and terminal output reach the model, and come back with Rewind @extra', async ({
  launch,
  startServer,
}) => {
  const server = await startServer();
  const files = { 'src/user-store.ts': 'stored', 'menu.txt': 'from the menu', 'dragged.png': png(3000, 2000) };
  const settings = { ...settingsFor(server), 'terminal.integrated.defaultProfile.linux': 'bash' };
  const vscode = await launch({ files, settings });
  const { page, chat } = vscode;
  const inExplorer = (name: string) => page.locator('.explorer-folders-view').getByText(name, { exact: true });
  await vscode.openChat();

  await messageBox(vscode).pressSequentially('@usto');
  await chat.getByRole('option', { name: /user-store/ }).click();
  await expect(chip(vscode, 'user-store.ts')).toBeVisible();

  await inExplorer('menu.txt').click({ button: 'right' });
  await expect(async () => {
    // A menu ignores the mouse for a moment after it opens.
    await page.getByRole('menuitem', { name: 'Add to Chat' }).click({ timeout: 1000 });
    await expect(page.getByRole('menuitem', { name: 'Add to Chat' })).toBeHidden({ timeout: 1000 });
  }).toPass();
  await expect(chip(vscode, 'menu.txt')).toBeVisible();

  await dragToChat(vscode, inExplorer('dragged.png'));
  await expect(chip(vscode, 'dragged.png')).toBeVisible();

  await transfer(vscode, 'paste', 'broken.png', png(40, 40).subarray(0, 30));
  await expect(chat.getByRole('alert')).toContainText('broken.png was not attached');
  await transfer(vscode, 'paste', 'thin.png', png(1, 9000));
  await transfer(vscode, 'drop', 'notes.log', Buffer.from('from the désktop'));
  await expect(chip(vscode, 'notes.log')).toBeVisible();

  await vscode.runCommand('Terminal: Create New Terminal');
  await expect(page.locator('.terminal-command-decoration').first()).toBeVisible();
  // VS Code reports no output of a command that ends at once.
  await page.keyboard.type('echo sum-$((40 + 2)); sleep 1\n');
  await expect(page.locator('.terminal-command-decoration.codicon-terminal-decoration-success')).toBeVisible();
  await messageBox(vscode).fill('');
  await messageBox(vscode).pressSequentially('@terminal ');
  await expect(chip(vscode, 'Terminal')).toBeVisible();

  server.reply({ text: 'Seen.' });
  await enter(vscode, 'Look');
  await expectEnding(vscode, 'Seen.');
  const sent = JSON.stringify(server.requests.at(-1)!.body);
  for (const text of ['1|stored', '1|from the menu', '1|from the désktop', 'sum-42']) expect(sent).toContain(text);
  const sizes = [...sent.matchAll(/base64,([^"]+)/g)]
    .map(([, data]) => Buffer.from(data!, 'base64'))
    .map((bytes) => [bytes.readUInt32BE(16), bytes.readUInt32BE(20)]);
  expect(sizes).toEqual([
    [1341, 894],
    [32, 1568],
  ]);
  const thumbnail = feed(vscode).getByRole('img', { name: 'dragged.png' }).locator('canvas');
  await expect
    .poll(() =>
      thumbnail.evaluate((canvas: HTMLCanvasElement) => canvas.getContext('2d')!.getImageData(9, 9, 1, 1).data[0]),
    )
    .toBe(128);

  await chat.getByRole('article', { name: 'You' }).hover();
  await chat
    .getByRole('article', { name: 'You' })
    .getByRole('button', { name: /^Rewind/ })
    .click();
  await expect(chat.getByText('Checking the files')).toBeHidden();
  await chat.getByRole('dialog').getByRole('button', { name: 'Rewind' }).click();
  const chips = chat.getByRole('region', { name: 'Composer' }).getByRole('button', { name: /^Remove / });
  await expect(chips).toHaveCount(6);
  await untilStored(vscode, 'draft', 'dragged.png');
  await vscode.reload();
  await vscode.openChat();
  await expect(chips).toHaveCount(6);
  await enter(vscode, '/detach');
  await expect(chips).toHaveCount(0);
  expect(server.rejections).toEqual([]);
});

test('the editor gives its selection, symbols, problems and branch', async ({ launch, startServer }) => {
  const server = await startServer();
  const files = {
    'a.ts': 'let n: number = "one";\nfunction parseAll() {\n  return 7;\n}\n',
    '.git/HEAD': 'ref: refs/heads/fix\n',
  };
  const vscode = await launch({ files, settings: settingsFor(server) });
  await vscode.openFile('a.ts');
  await expect(vscode.page.locator('.squiggly-error').first()).toBeVisible({ timeout: 60_000 });
  await vscode.page.keyboard.press('Shift+End');
  // This opens the chat.
  await vscode.runCommand('Outrigger: Add to Chat');
  await expect(button(vscode, 'a.ts:1')).toBeVisible();
  await messageBox(vscode).pressSequentially('@diagnostics @git @parseA');
  await vscode.chat.getByRole('option', { name: /^parseAll/ }).click();
  server.reply({ text: 'Seen.' });
  await messageBox(vscode).press('Enter');
  await expectEnding(vscode, 'Seen.');
  const sent = JSON.stringify(server.requests.at(-1)!.body);
  for (const text of ['selected lines 1-1 of a.ts', 'a.ts:1: error: Type', 'Branch: fix', '3|  return 7;'])
    expect(sent).toContain(text);
  await dragToChat(vscode, vscode.page.locator('.tab.active'));
  await expect(chip(vscode, 'a.ts')).toBeVisible();
  await chip(vscode, 'a.ts').click();
  await expect(chip(vscode, 'a.ts')).toBeHidden();
  await messageBox(vscode).pressSequentially('@tabs ');
  await expect(chip(vscode, 'a.ts')).toBeVisible();
});
