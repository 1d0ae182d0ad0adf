import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { VsCode } from '../harness';
import { button, enter, expect, expectEnding, feed, settingsFor, test } from './support/chat';

const added = Array.from({ length: 80 }, (_, index) => `Line ${index + 1} of the notes\n`).join('');
// It would apply a second time, since its old text stays.
const edit = {
  name: 'workspace_replace_text',
  arguments: { path: 'notes.txt', oldText: 'End', newText: `${added}End` },
};

async function storedEvents({ userDataDir }: VsCode): Promise<string> {
  const root = join(userDataDir, 'User/workspaceStorage');
  const segment = (await readdir(root, { recursive: true })).find((name) => name.endsWith('.jsonl'));
  return readFile(join(root, segment!), 'utf8');
}

test('a turn survives the sudden end of its host, and its edit is applied once @both', async ({
  launch,
  startServer,
  codeServer,
}) => {
  const server = await startServer();
  const vscode = await launch({ files: { 'notes.txt': 'End' }, settings: settingsFor(server) });
  await vscode.openChat();

  /** The Node host gets SIGKILL, and VS Code starts another. A Web Worker ends just as suddenly with its page. */
  async function crash(): Promise<void> {
    await (vscode.host === 'node' ? codeServer.killExtensionHosts() : vscode.reload());
    await expect(button(vscode, 'Continue')).toBeVisible();
    await expectEnding(vscode, 'Interrupted turn');
  }

  await test.step('a long edit shows while it streams, and the file is untouched', async () => {
    const streaming = server.reply({ calls: [edit], holdAfter: 'Line 60', pieceLength: 100 });
    await enter(vscode, 'Add the notes');
    await expect(vscode.chat.getByRole('group', { name: 'Edit being written' })).toContainText(/notes\.txt60 lines/);
    expect(await vscode.readFile('notes.txt')).toBe('End');
    streaming.release();
    await expect(button(vscode, 'Allow once')).toBeVisible();
  });

  await test.step('the approval that was waiting is asked again', async () => {
    // A card shows a moment before it is stored, and a kill could come in between.
    if (vscode.host === 'node') await expect.poll(() => storedEvents(vscode)).toContain('"call-prepared"');
    await crash();
    await expect(feed(vscode)).toContainText('Add the notes');
    await button(vscode, 'Continue').click();
    await expect(button(vscode, 'Allow once')).toBeVisible();
    expect(server.requests).toHaveLength(1);
    expect(await vscode.readFile('notes.txt')).toBe('End');
  });

  await test.step('the edit that was applied is not applied again', async () => {
    const waiting = server.reply({ text: 'Never sent.', holdAfter: '' });
    await button(vscode, 'Allow once').click();
    await waiting.held;
    await crash();
    server.reply({ text: 'The notes are in.' });
    await button(vscode, 'Continue').click();
    await expectEnding(vscode, 'The notes are in.');
    expect(await vscode.readFile('notes.txt')).toBe(`${added}End`);
    const messages = server.requests.at(-1)!.body.messages as { role: string; content: string }[];
    expect(messages.filter(({ role }) => role === 'tool')).toMatchObject([
      { content: expect.stringMatching(/^Edited notes\.txt|^The change was applied/) },
    ]);
    expect(server.rejections).toEqual([]);
  });
});
