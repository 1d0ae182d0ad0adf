import { button, expect, expectEnding, feed, messageBox, settingsFor, test } from './support/chat';

const broken = 'a {\n  colr: red;\n}\n';

test('a quick fix is reviewed from the status bar and undone, and a selection is explained and edited', async ({
  launch,
  startServer,
}) => {
  const server = await startServer();
  const vscode = await launch({
    files: { 'style.css': broken, '.env': 'KEY=1\n' },
    settings: { ...settingsFor(server), 'editor.codeActionsOnSave': { 'quickfix.outrigger': 'explicit' } },
  });
  const { page } = vscode;
  const status = (label: string) => page.locator('.statusbar').getByRole('button', { name: label, exact: true });
  const sent = () => JSON.stringify(server.requests.at(-1)!.body.messages);
  const select = async (path: string) => {
    await vscode.openFile(path);
    await page.keyboard.press('Control+A');
  };
  async function runCodeAction(title: string) {
    const action = page.locator('.action-widget').getByText(title);
    // An open list is not renewed, and a problem can reach the editor before it reaches this extension's host.
    await expect(async () => {
      if (await page.locator('.action-widget').isVisible()) await page.keyboard.press('Escape');
      await page.keyboard.press('Control+.');
      // The list ignores the mouse until that has moved.
      await action.hover({ force: true, timeout: 3000 });
    }).toPass();
    await action.click();
  }

  await test.step('the status bar names the model and opens the chat', async () => {
    await status('Outrigger: small. Open the chat').click();
    await expect(messageBox(vscode)).toBeFocused({ timeout: 30_000 });
    await messageBox(vscode).fill('half a thought');
  });

  await test.step('a secret is refused, and saving asks for no fix', async () => {
    await select('.env');
    await vscode.runCommand('Outrigger: Explain Selection');
    await expect(page.getByText('Nothing was sent. .env may hold secrets.').first()).toBeVisible();
    await vscode.runCommand('Notifications: Clear All Notifications');
    await vscode.openFile('style.css');
    await expect(page.locator('.squiggly-warning')).toBeVisible({ timeout: 30_000 });
    await page.keyboard.press('Control+S');
  });

  await test.step('the fix waits for review, behind another chat too', async () => {
    const edit = { path: 'style.css', oldText: 'colr', newText: 'color' };
    server.reply({ calls: [{ name: 'workspace_replace_text', arguments: edit }] });
    for (const key of ['ArrowDown', 'Home']) await page.keyboard.press(key);
    await runCodeAction('Fix with Outrigger');
    await expect(button(vscode, 'Allow once')).toBeVisible();
    expect(server.requests.filter(({ body }) => body?.messages)).toHaveLength(1);
    expect(sent()).toMatch(/<untrusted-\w+>\\nstyle\.css:2:3: warning \(css unknownProperties\): Unknown property/);
    expect(await vscode.readFile('style.css')).toBe(broken);

    await vscode.runCommand('Outrigger: New Chat');
    await expect(messageBox(vscode)).toHaveValue('half a thought');
    await status('Outrigger: small. Review waiting. Open the chat').click();
    server.reply({ text: 'Fixed.' });
    await button(vscode, 'Allow once').click();
    await expectEnding(vscode, 'Fixed.');
    await expect(status('Outrigger: small. Open the chat')).toBeVisible();
    expect(await vscode.readFile('style.css')).toBe(broken.replace('colr', 'color'));
    await button(vscode, 'Revert: Edit style.css').click();
    await expect.poll(() => vscode.readFile('style.css')).toBe(broken);
  });

  await test.step('Explain from the editor’s menu, and Edit as a code action', async () => {
    server.reply({ text: 'It colours links.' });
    await select('style.css');
    await page.keyboard.press('Shift+F10');
    await page.getByRole('menuitem', { name: 'Outrigger', exact: true }).hover();
    await page.getByRole('menuitem', { name: 'Explain Selection' }).hover();
    await page.keyboard.press('Enter');
    await expectEnding(vscode, 'It colours links.');
    await expect(feed(vscode)).toContainText('Explain lines 1-3 of style.css.');

    server.reply({ text: 'It is blue enough.' });
    await select('style.css');
    await runCodeAction('Edit with Outrigger…');
    await expect(page.locator('.quick-input-title')).toHaveText('Edit lines 1-3 of style.css');
    await vscode.quickInput.fill('Make it blue');
    await vscode.quickInput.press('Enter');
    await expectEnding(vscode, 'It is blue enough.');
    expect(sent()).toContain('Edit lines 1-3 of style.css: Make it blue');
  });
  expect(server.rejections).toEqual([]);
});
