import { button, enter, expect, expectEnding, feed, messageBox, settingsFor, test } from './support/chat';

const edit = (newText: string) => ({
  name: 'workspace_replace_text',
  arguments: { path: 'a.ts', oldText: 'let', newText },
});
const present = (kind: string, markdown: string) => ({
  name: 'ui_present',
  arguments: { kind, title: 'A constant', markdown },
});

test('under Planning nothing changes before Proceed, whose approval outlasts a reload', async ({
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
