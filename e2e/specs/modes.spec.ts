import { button, enter, expect, expectEnding, feed, messageBox, settingsFor, test } from './support/chat';
import { untilStored } from './support/stored';

const edit = (newText: string) => ({
  name: 'workspace_replace_text',
  arguments: { path: 'a.ts', oldText: 'let', newText },
});
const present = (kind: string, markdown: string) => ({
  name: 'ui_present',
  arguments: { kind, title: 'A constant', markdown },
});

test('Plan mode refuses an edit, and Proceed takes along a comment that has outlasted a reload @extra', async ({
  launch,
  startServer,
}) => {
  const server = await startServer();
  const settings = { ...settingsFor(server), 'outrigger.toolApprovalMode': 'auto' };
  const vscode = await launch({ files: { 'a.ts': 'let a = 1;\n' }, settings });
  const { chat, page } = vscode;
  await vscode.openChat();
  await button(vscode, 'Agent mode').press('Enter');
  await expect(chat.getByRole('listbox', { name: 'Mode and strategy' })).toBeFocused();
  for (const key of ['ArrowUp', 'Enter']) await page.keyboard.press(key);
  await expect(button(vscode, 'Plan mode')).toBeVisible();

  server.reply({ calls: [edit('var')] });
  server.reply({ calls: [present('plan', '1. Use `const` in `a.ts`\n2. Check that nothing assigns to it')] });
  await enter(vscode, 'Make it constant');
  await expect(feed(vscode)).toContainText('Refused in Plan mode');
  await button(vscode, 'Comment').press('Enter');
  await page.keyboard.type('Keep its name.');
  await expect(button(vscode, 'Proceed')).not.toHaveAttribute('aria-disabled');
  await vscode.reload();
  await expect(chat.getByRole('textbox', { name: 'Your comment' })).toHaveValue('Keep its name.');
  expect(await vscode.readFile('a.ts')).toBe('let a = 1;\n');

  server.reply({ calls: [edit('const'), present('walkthrough', '`a` is now a constant.')] });
  server.reply({ text: 'That is all.' });
  await button(vscode, 'Proceed').press('Enter');
  await expectEnding(vscode, 'That is all.');
  await expect(button(vscode, 'Agent mode')).toBeVisible();
  expect(JSON.stringify(server.requests[2]!.body.messages)).toContain('On the whole: Keep its name.');
  expect(await vscode.readFile('a.ts')).toBe('const a = 1;\n');
  expect(server.rejections).toEqual([]);
});

test('under Planning nothing changes before Proceed, whose approval outlasts a reload @extra', async ({
  launch,
  startServer,
}) => {
  const server = await startServer();
  const settings = { ...settingsFor(server), 'outrigger.agent.strategy': 'planning' };
  const vscode = await launch({ files: { 'a.ts': 'let a = 1;\n' }, settings });
  const { chat, page } = vscode;
  await vscode.openChat();
  await messageBox(vscode).fill('Make it constant');
  await vscode.runCommand('Outrigger: Switch to Ask Mode');
  await expect(button(vscode, 'Ask mode')).toBeVisible();
  await messageBox(vscode).press('Control+.');
  await expect(button(vscode, 'Plan mode')).toBeVisible();
  await messageBox(vscode).press('Control+.');
  await expect(button(vscode, 'Agent · Planning mode')).toBeVisible();

  server.reply({ calls: [edit('var')] });
  server.reply({
    calls: [present('plan', '## Steps\n\n1. Use `const` in `a.ts`\n2. Check that nothing assigns to it')],
  });
  await messageBox(vscode).press('Enter');
  await expect(feed(vscode)).toContainText('Needs an approved plan');
  await button(vscode, 'Review').click();
  await expect(page.locator('.editor-instance .view-lines')).toContainText('Check that nothing assigns to it');
  expect(JSON.stringify(server.requests.at(-1)!.body.messages)).toContain('<mode>Agent mode, plan first');

  const cut = server.reply({ text: 'I will begin. More', holdAfter: 'begin.' });
  await button(vscode, 'Proceed').click();
  await cut.held;
  await expect(feed(vscode)).toContainText('I will begin.');
  await expect(chat.getByRole('timer')).toBeVisible();
  await untilStored(vscode, 'log', 'I will begin.');
  await vscode.reload();

  server.reply({ calls: [edit('const')] });
  server.reply({ calls: [present('walkthrough', '`a` is now a constant.')] });
  server.reply({ text: 'That is all.' });
  await button(vscode, 'Continue').click();
  await expect(chat.getByText('Waiting for approval')).toBeVisible();
  await enter(vscode, '/diff ');
  await expect(chat.getByRole('dialog', { name: /Review/ })).toContainText('const a = 1;');
  await page.keyboard.press('Escape');
  await button(vscode, 'Allow once').click();
  await expectEnding(vscode, 'That is all.');
  await expect(feed(vscode)).toContainText('Walkthrough: A constant');
  expect(await vscode.readFile('a.ts')).toBe('const a = 1;\n');

  await enter(vscode, '/diff ');
  await expect(chat.getByRole('dialog', { name: 'Changes' })).toContainText('a.ts');
  expect(server.rejections).toEqual([]);
});
