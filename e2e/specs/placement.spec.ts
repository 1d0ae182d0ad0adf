import { readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, messageBox, test } from './support/chat';

test('the chat is in the Activity Bar on a host that gives it no Secondary Side Bar', async ({
  launch,
  codeServer,
}) => {
  // Such a host ignores that part of the manifest, so the test takes it out.
  const path = join(codeServer.extensionDir, 'package.json');
  const original = await readFile(path, 'utf8');
  async function useManifest(text: string): Promise<void> {
    await writeFile(path, text);
    await rm(join(codeServer.userDataDir, 'CachedProfilesData'), { recursive: true, force: true });
  }

  await useManifest(original.replace('"secondarySidebar"', '"ignored"'));
  try {
    const vscode = await launch();
    await vscode.openChat();
    await expect(messageBox(vscode)).toBeFocused();
    await expect(vscode.page.locator('.part.activitybar').getByRole('tab', { name: 'Outrigger' })).toHaveCount(1);
    await expect(vscode.page.locator('.part.sidebar').getByRole('button', { name: 'New Chat' })).toBeVisible();
    await expect(vscode.page.locator('.part.auxiliarybar')).toBeHidden();
  } finally {
    await useManifest(original);
  }
});
