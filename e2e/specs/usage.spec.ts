import { button, enter, expect, expectEnding, settingsFor, test } from './support/chat';

test('a turn pauses at the user’s spend limit, whatever the repository says, and its figures outlast a reload @extra', async ({
  launch,
  startServer,
}) => {
  const server = await startServer();
  const raised = { 'outrigger.agent.maxSpend': 0, outrigger: { agent: { maxSpend: 0 } } };
  const vscode = await launch({
    files: { 'a.txt': 'Some words.\n'.repeat(300), '.vscode/settings.json': JSON.stringify(raised) },
    settings: settingsFor(server),
  });
  const { chat } = vscode;
  await vscode.openChat();
  const calls = [{ name: 'workspace_read_file', arguments: { path: 'a.txt' } }];
  server.reply({ calls, inputTokens: 12_000, outputTokens: 100, cachedTokens: 9000, cost: 5.25 });
  await enter(vscode, 'Read it');
  await expectEnding(vscode, 'Paused after spending $5.25.');

  server.reply({ status: 503 });
  server.reply({ text: 'Done.', inputTokens: 300, outputTokens: 17, cost: 0.5, headers: { 'x-request-id': 'req-2' } });
  await button(vscode, 'Continue').click();
  await expectEnding(vscode, 'Done.');
  await vscode.reload();
  const line = chat.getByRole('button', { name: /^Turn usage/ });
  const bar = chat.getByRole('button', { name: /^Usage of/ });
  await expect(line).toHaveText('Turn usage: 12.4k* tokens · $5.75*');
  await expect(chat.getByRole('article', { name: 'Tool: Read' })).toContainText(/≈1\.\dk tokens/);
  await expect(chat.getByRole('button', { name: /^Context: about/ })).toBeVisible();
  await bar.press('Enter');
  const dialog = chat.getByRole('dialog', { name: 'Usage' });
  await expect(dialog).toContainText('No full token report came for 1 of 3 requests.');
  await expect(dialog).toContainText('req-2');
  await dialog.press('Escape');
  await expect(bar).toBeFocused();

  await vscode.updateSettings({ 'outrigger.showTokenCounts': false });
  await expect(line).toBeHidden();
  await expect(bar).toContainText('$5.75*');
  await expect(bar).not.toContainText('tokens');
});
