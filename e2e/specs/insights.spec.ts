import { runAxe } from '../pages/support/axe';
import { button, enter, expect, expectEnding, messageBox, settingsFor, test } from './support/chat';
import { untilStored } from './support/stored';

const TOKEN = `ghp_${'Zq9'.repeat(12)}`;

test('a turn that stumbles gets a tip, an analysis and a timeline, at 240 px @extra', async ({
  launch,
  startServer,
}) => {
  const server = await startServer();
  const vscode = await launch({ files: { 'src/app.ts': `// ${TOKEN}\n` }, settings: settingsFor(server) });
  const { chat, page } = vscode;
  const audit = async () =>
    expect(await runAxe((await (await chat.owner().elementHandle())!.contentFrame())!)).toEqual([]);
  await vscode.openChat();
  await vscode.setSideBarWidth(240);
  const step = (name: string, input: object) =>
    server.reply({ calls: [{ name: `workspace_${name}`, arguments: input }], inputTokens: 1000, outputTokens: 20 });
  for (const path of ['src/main.js', 'src/main.js', 'src/app.ts']) step('read_file', { path });
  step('write_file', { path: 'notes.txt', content: 'Read.' });
  server.reply({ text: 'Done.', inputTokens: 1000, outputTokens: 20 });
  await enter(vscode, 'Find the app');
  await button(vscode, 'Allow once').click();
  await expectEnding(vscode, 'Done.');

  const tip = chat.getByRole('region', { name: 'Tip' });
  await expect(tip).toContainText('workspace/read_file failed 2 times');
  await audit();
  await button(vscode, 'Copy for new chat').click();
  await expect(tip).toContainText('Copied.');
  await messageBox(vscode).press('ControlOrMeta+v');
  await expect(messageBox(vscode)).toHaveValue(/Possible recovery[^]*\/\/ \[hidden]/);
  await button(vscode, 'Dismiss').click();
  await expect(tip).toBeHidden();
  await expect(messageBox(vscode)).toBeFocused();

  await untilStored(vscode, 'log', 'turn-ended');
  await vscode.reload();
  await expectEnding(vscode, 'Done.');
  await enter(vscode, '/timeline');
  const timeline = chat.getByRole('dialog', { name: 'Timeline' });
  await expect(timeline).toContainText('5 steps · 4 calls');
  await expect(timeline).toContainText('Input5k');
  await page.keyboard.press('End');
  await page.keyboard.press('ArrowUp');
  await expect(timeline.getByRole('option', { selected: true })).toHaveAccessibleName(/notes\.txt.*waiting for you/);
  await audit();
  await page.keyboard.press('Escape');
  await button(vscode, 'Timeline').press('Enter');
  await expect(timeline).toContainText('Find the app');
  await page.keyboard.press('Escape');
  await expect(button(vscode, 'Timeline')).toBeFocused();

  await vscode.runCommand('Outrigger: Analyze Tool Usage');
  await expect(chat.getByRole('dialog', { name: 'Tool usage' })).toContainText('4 calls in 1 chat, of which 2 failed.');
  await audit();
  await button(vscode, 'Inspect evidence').click();
  await expect(page.locator('.editor-instance')).toContainText('Repeated failure: workspace/read_file');
});
