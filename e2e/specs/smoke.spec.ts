import { expect, test } from '../harness';

const hostNames = { node: 'Node', web: 'Web Worker' };

test('the packaged extension starts on the host that the project names @both', async ({ launch }) => {
  const vscode = await launch();
  await vscode.openChat();

  await vscode.runCommand('Output: Show Output Channels...');
  await vscode.quickInput.fill('Outrigger');
  await vscode.page.getByRole('option', { name: /^Outrigger/ }).click();

  await expect(vscode.page.locator('.part.panel .view-lines')).toContainText(
    `Started on the ${hostNames[vscode.host]} host.`,
  );
});
