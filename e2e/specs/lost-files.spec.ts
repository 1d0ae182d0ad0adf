import { readdirSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { enter, expect, expectEnding, messageBox, settingsFor, test } from './support/chat';

test('a page without a script loads again, unless that would lose a command or has not helped @extra', async ({
  launch,
  startServer,
  page,
}) => {
  const server = await startServer();
  const vscode = await launch({ settings: settingsFor(server) });
  const problem = vscode.chat.getByText('A part of the chat did not load');
  const extensions = join(vscode.userDataDir, 'extensions');
  const isMount = (path: string) => /chunks.mount-[^/]*\.js$/.test(path);
  const script = join(extensions, readdirSync(extensions, { recursive: true, encoding: 'utf8' }).find(isMount)!);
  let misses = 0;
  page.on('console', (message) => void (isMount(message.location().url) && misses++));

  renameSync(script, `${script}.away`);
  try {
    await vscode.runCommand('Outrigger: Chat History');
    await expect(problem).toBeVisible();
    await expect(vscode.chat.getByRole('dialog', { name: 'Chat history' })).toBeVisible();
    expect(misses).toBe(1);

    await vscode.reload();
    await expect(problem).toBeVisible();
    expect(misses).toBe(3);
    await messageBox(vscode).fill('Hello');
  } finally {
    renameSync(`${script}.away`, script);
  }

  await vscode.runCommand('Developer: Reload Webviews');
  await expect(vscode.chat.locator('.transcript-welcome')).toBeVisible();
  await expect(messageBox(vscode)).toHaveValue('Hello');
  server.reply({ text: 'All there.' });
  await enter(vscode, 'Hello');
  await expectEnding(vscode, 'All there.');
});
