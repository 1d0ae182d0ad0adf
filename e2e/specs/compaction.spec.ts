import { asksForSummary, summaryReply } from '../servers/summaries';
import { button, enter, expect, expectEnding, lastRow, messageBox, settingsFor, test } from './support/chat';

const files = { 'AGENTS.md': 'Prefer small files.', 'src/cache.ts': 'export const size = 10;\n'.repeat(120) };
const summary = {
  objective: 'Find out why the cache misses.',
  constraints: ['Change no public name.'],
  nextSteps: ['Read the loader.', 'Write a test for a falsy entry.'],
  questions: ['Should an empty string be cached?'],
};

test('a long turn is compacted after a review, and the checkpoint outlasts a reload @extra', async ({
  launch,
  startServer,
}) => {
  const server = await startServer({ window: 16_000 });
  const profile = settingsFor(server, { contextWindowTokens: 16_000 });
  const vscode = await launch({ files, settings: { ...profile, 'outrigger.compaction.mode': 'guided' } });
  const { chat } = vscode;
  const read = { name: 'workspace_read_file', arguments: { path: 'src/cache.ts' } };
  server.replyAlways((request) => {
    if (asksForSummary(request)) return summaryReply(summary);
    return server.requests.some(asksForSummary) ? { text: 'Found it.' } : { calls: [read] };
  });
  await vscode.openChat();
  await enter(vscode, 'Why does the cache miss?');

  await expect(lastRow(vscode)).toContainText(summary.objective);
  await expect(button(vscode, 'Skip questions')).toBeVisible();
  await button(vscode, 'Answer questions').press('Enter');
  await expect(chat.getByRole('textbox', { name: summary.questions[0] })).toBeFocused();
  await vscode.page.keyboard.type('Yes');
  await button(vscode, 'Add correction').press('Enter');
  await chat.getByRole('textbox', { name: 'Correction' }).fill('Leave the loader alone');
  await button(vscode, 'Confirm').press('Enter');
  await expectEnding(vscode, 'Found it.');
  expect(JSON.stringify(server.requests.at(-1)!.body)).toMatch(
    /Why does the cache miss.*A: Yes.*Leave the loader alone.*Prefer small files/,
  );

  await vscode.reload();
  const inspector = chat.getByRole('dialog', { name: 'Checkpoint' });
  await button(vscode, 'Inspect').click();
  await expect(inspector).toContainText('Leave the loader alone');
  await vscode.page.keyboard.press('Escape');
  await expect(button(vscode, 'Inspect')).toBeFocused();
  await enter(vscode, '/compact inspect');
  await expect(inspector).toContainText('From ≈9,600 tokens on, after your review');
  await vscode.page.keyboard.press('Escape');
  await expect(messageBox(vscode)).toBeFocused();
  expect(server.rejections).toEqual([]);
});
