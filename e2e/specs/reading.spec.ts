import { button, enter, expect, expectEnding, feed, messageBox, settingsFor, test } from './support/chat';

test('a chat runs in a tab beside another, calls from out of sight, and reads as a document @extra', async ({
  launch,
  startServer,
}) => {
  const server = await startServer();
  const vscode = await launch({ files: { 'a.txt': '' }, settings: settingsFor(server) });
  const { page } = vscode;
  const editorText = page.locator('.editor-group-container.active .view-lines');
  await vscode.openChat();

  await test.step('a message typed during a run follows it', async () => {
    const first = server.reply({ text: 'At noon.', holdAfter: '' });
    server.reply({ text: 'Twice a **day**. ![chart](https://tides.invalid/a.png)' });
    await enter(vscode, 'When does the tide turn?');
    await first.held;
    await enter(vscode, 'How often?');
    await expect(messageBox(vscode)).toHaveValue('');
    first.release();
    await expectEnding(vscode, 'Twice a day.');
  });

  await test.step('Ctrl+F stays in the chat, though an editor is open', async () => {
    await vscode.runCommand('Outrigger: Open Last Reply as Text');
    await expect(editorText).toContainText('Twice a **day**.');
    await messageBox(vscode).press('ControlOrMeta+F');
    await expect(vscode.chat.getByRole('search')).toBeVisible();
    await page.keyboard.type('noon');
    await expect(vscode.chat.getByRole('search')).toContainText('1 of 1');
    await expect(page.locator('.find-widget.visible')).toHaveCount(0);
    await page.keyboard.press('Escape');
  });

  await test.step('the export is saved under its own name', async () => {
    await vscode.runCommand('Outrigger: Export Transcript');
    await expect(editorText).toContainText('How often?');
    const name = await page.locator('.tab.active .label-name').innerText();
    expect(name).toMatch(/^outrigger-transcript-.*\.md$/);
    await vscode.runCommand('File: Save');
    await expect.poll(() => vscode.readFile(name).catch(String)).toMatch(/## Outrigger\n\nAt noon\.[^]*&#33;\[chart\]/);
  });

  await test.step('a reply in a chat that is out of sight sets the badge', async () => {
    const late = server.reply({ text: 'Spring tides.', holdAfter: '' });
    await enter(vscode, 'And at full moon?');
    await late.held;
    await vscode.runCommand('Outrigger: New Chat');
    await expect(feed(vscode)).toHaveCount(0);
    late.release();
    await expect(
      page
        .locator('.part.auxiliarybar')
        .getByLabel(/1 chat needs attention/)
        .first(),
    ).toBeVisible();
    await vscode.runCommand('Outrigger: Chat History');
    await vscode.chat.getByRole('dialog').getByText('When does the tide turn?').click();
    await expectEnding(vscode, 'Spring tides.');
    await expect(page.locator('.part.auxiliarybar').getByLabel(/needs attention/)).toHaveCount(0);
  });

  await test.step('the chat moves to a tab, which outlives a reload', async () => {
    await vscode.runCommand('Outrigger: Open Chat in Editor');
    await expect(page.locator('.tab.active')).toContainText('When does the tide turn?');
    await vscode.runCommand('View: Toggle Secondary Side Bar Visibility');
    await vscode.reload();
    await expect(feed(vscode)).toContainText('Spring tides.');
    await expect(page.locator('.part.auxiliarybar')).toBeHidden();
    server.reply({ text: 'Neap tides.' });
    await messageBox(vscode).fill('And at half moon?');
    await button(vscode, 'Send').click();
    await expectEnding(vscode, 'Neap tides.');
  });
});
