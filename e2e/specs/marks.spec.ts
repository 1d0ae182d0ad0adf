import { button, enter, expect, expectEnding, settingsFor, test } from './support/chat';

test('applied changes are marked in the editor, and kept or undone one by one', async ({ launch, startServer }) => {
  const server = await startServer();
  const vscode = await launch({
    files: { 'a.txt': 'one\ntwo\nthree\nfour\nfive\nsix\n' },
    settings: settingsFor(server),
  });
  const lenses = vscode.page.locator('.codelens-decoration a');
  await vscode.openFile('a.txt');
  await vscode.openChat();
  const edit = { path: 'a.txt', oldText: 'one\ntwo\nthree\nfour\nfive', newText: 'ONE\ntwo\nfour\nFIVE' };
  server.reply({ calls: [{ name: 'workspace_replace_text', arguments: edit }] });
  server.reply({ text: 'Done.' });
  await enter(vscode, 'Edit');
  await button(vscode, 'Allow once').click();
  await expectEnding(vscode, 'Done.');

  await lenses.getByText('Keep all 3').waitFor();
  await lenses.getByText('Undo (+0 −1)').click();
  await expect.poll(() => vscode.readFile('a.txt')).toBe('ONE\ntwo\nthree\nfour\nFIVE\nsix\n');
  await lenses.getByText('Keep all 2').waitFor();

  await test.step('by keyboard', async () => {
    await vscode.page.locator('.view-line').getByText('two').click();
    await vscode.runCommand('Outrigger: Go to Next Change');
    await vscode.runCommand('Outrigger: Undo Change at Cursor');
    await expect.poll(() => vscode.readFile('a.txt')).toBe('ONE\ntwo\nthree\nfour\nfive\nsix\n');
    await expect(lenses).toHaveText(['Keep', 'Undo (+1 −1)']);
    await vscode.runCommand('Outrigger: Go to Next Change');
    await vscode.runCommand('Outrigger: Keep Change at Cursor');
    await expect(lenses).toHaveCount(0);
  });
});
