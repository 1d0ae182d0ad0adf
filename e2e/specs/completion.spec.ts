import { expect, settingsFor, test } from './support/chat';
import { askAtLineEnd, readGhostText, suggestionStatus } from './support/completion';

const cell = (source: string) => ({ cell_type: 'code', source, metadata: {}, outputs: [], execution_count: null });
const notebook = {
  nbformat: 4,
  nbformat_minor: 2,
  metadata: { language_info: { name: 'javascript' } },
  cells: [cell('const sales = load();'), cell('const best =')],
};

test('a user turns completions on, and accepts one in a file and one in a notebook', async ({
  launch,
  startServer,
}) => {
  const server = await startServer();
  const vscode = await launch({
    files: { 'sum.ts': 'const total =', '.env': 'TOKEN=', 'sales.ipynb': JSON.stringify(notebook) },
    // TypeScript's own list would take a bracket for its key, whenever its server happens to be ready.
    settings: { ...settingsFor(server), 'editor.quickSuggestions': { other: 'off' } },
  });
  const { page } = vscode;
  const { keyboard } = page;
  const status = suggestionStatus(vscode);
  const expectGhost = (text: string) => expect.poll(() => readGhostText(vscode)).toBe(text);

  await expect(status).toHaveText('Off');
  await vscode.runCommand('Outrigger: Toggle Inline Completions');
  await expect(status).toHaveText('On');

  await vscode.openFile('sum.ts');
  const stale = server.reply({ text: 'stale', holdAfter: '' });
  server.replyAlways({ text: '```ts\nconst total = -add(1, 2);\n```' });
  await askAtLineEnd(vscode);
  await expect.poll(() => server.requests.length).toBe(1);
  await keyboard.type(' -');
  await stale.hungUp;
  await expectGhost('add(1, 2);');
  // On a busy machine, the gap between those two keys may have sent one more.
  const sent = server.requests.length;
  // The editor closes the bracket.
  await keyboard.type('add(');
  await expectGhost('1, 2;');
  expect(server.requests).toHaveLength(sent);
  server.replyAlways({ text: '```\n```' });
  await keyboard.press('Tab');
  await expect(page.locator('.view-line')).toHaveText('const total = -add(1, 2);');

  await vscode.openFile('.env');
  await askAtLineEnd(vscode);

  await page.getByRole('treeitem', { name: 'sales.ipynb' }).click();
  const line = page.locator('.notebook-editor .view-line, .notebookOverlay .view-line').filter({ hasText: 'best' });
  await line.click();
  server.replyAlways({ text: ' sales[0];' });
  await askAtLineEnd(vscode);
  await expectGhost(' sales[0];');
  await keyboard.type(' ');
  await expectGhost('sales[0];');
  expect(JSON.stringify(server.requests.at(-1)!.body)).toContain('const sales = load();');
  server.replyAlways({ status: 503 });
  await keyboard.press('Tab');
  await expectGhost('');
  await expect(line).toHaveText('const best = sales[0];');

  await keyboard.type(' ');
  await expect(status).toHaveText('Suggestions paused');
  await expect(page.locator('.notification-toast')).toHaveCount(0);
  await status.click();
  await page.getByRole('option', { name: 'Leave out javascript files' }).click();
  await expect(status).toHaveText('Off');
  expect(JSON.stringify(server.requests)).not.toContain('TOKEN');
});
