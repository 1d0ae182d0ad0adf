import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { replace, test } from './support/agent';
import { enter, expect, messageBox } from './support/chat';

test('the index follows the workspace, for /search and for the agent', async ({ start }) => {
  const agent = await start({
    files: {
      'src/limiter.ts': `${'// …\n'.repeat(30)}export function refillTokenBucket() {\n  return 1;\n}\n`,
      'docs/auth.md': '# Signing in\nA token lasts an hour.\n',
      'notes.txt': 'Old words.\n',
      'generated/bucket.ts': 'refillTokenBucket',
      '.env': 'TOKEN_BUCKET=1',
    },
    settings: { 'search.exclude': { generated: true }, 'files.watcherExclude': { '**/notes.txt': true } },
  });
  const { vscode } = agent;
  const dialog = vscode.chat.getByRole('dialog', { name: 'Search workspace' });
  const box = dialog.getByRole('combobox');

  await enter(vscode, '/search token bucket');
  await expect(dialog.getByRole('option')).toHaveText([/refillTokenBucket.*30–33/, /A token lasts/]);
  await expect(dialog).toContainText('3 files indexed');
  await expect(dialog).toContainText('Not indexed: 1 likely secret.');
  await expect(box).toBeFocused();
  await box.press('Enter');
  await expect(vscode.page.locator('.tab.active')).toContainText('limiter.ts');
  await expect(vscode.page.locator('.statusbar')).toContainText(/Ln 33, Col 2 \(\d+ selected\)/);

  await box.fill('lighthouse');
  await expect(dialog).toContainText('No matches.');
  // The watcher starts in another process, at a time of its own.
  await expect(async () => {
    await writeFile(join(vscode.folder, 'src/new.py'), 'LIGHTHOUSE_KEEPER = 1\n');
    await expect(dialog.getByRole('option')).toHaveText([/LIGHTHOUSE_KEEPER/], { timeout: 4000 });
  }).toPass({ timeout: 40_000 });
  await box.press('Escape');
  await expect(messageBox(vscode)).toBeFocused();

  await agent.call([replace('notes.txt', 'Old', 'harbourMaster')], () => agent.allow('notes.txt'));
  const [found] = await agent.call([['search_code', { query: 'harbour' }]]);
  expect(found).toMatch(/^notes.txt .*\n1\|harbourMaster words.\n\[Best of 4 indexed files/);

  await writeFile(join(vscode.folder, 'notes.txt'), 'A lighthouse that no watcher sees.\n');
  await vscode.runCommand('Outrigger: Re-index Workspace');
  await expect(dialog.getByRole('option')).toHaveCount(2);
  await expect(dialog.getByRole('button', { name: 'Re-index' })).toBeVisible();
});
