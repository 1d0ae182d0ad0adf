import { runAxe } from '../pages/support/axe';
import { button, enter, expect, expectEnding, feed, lastRow, messageBox, settingsFor, test } from './support/chat';

const testOf = (name: string, claim: string) =>
  `require('node:test')('${name}', () => require('assert').ok(${claim}));\n`;
const files = {
  'package.json': '{ "scripts": { "test": "node --test" } }',
  'sum.js': 'exports.add = (a, b) => a + b;\nexports.half = (a) => a / 3;\n',
  'add.test.js': testOf('adds', "require('./sum').add(1, 2) === 3"),
  'half.test.js': testOf('halves', "require('./sum').half(4) === 2"),
};
const replace = (oldText: string, newText: string) => ({
  calls: [{ name: 'workspace_replace_text', arguments: { path: 'sum.js', oldText, newText } }],
});

test('a broken test is repaired across a reload, and an old failure is reported and mended on request @webview @extra', async ({
  launch,
  startServer,
}) => {
  const server = await startServer();
  const vscode = await launch({ files, settings: settingsFor(server) });
  const waiting = (title: string) =>
    feed(vscode).getByRole('article', { name: title }).filter({ hasText: 'Needs your approval' });
  const allow = async (title: string) => {
    const place = await waiting(title).getAttribute('aria-posinset');
    const row = feed(vscode).locator(`article[aria-posinset="${place}"]`);
    await row.getByRole('button', { name: 'Allow once' }).click();
    await expect(row).not.toContainText('Needs your approval');
  };
  await vscode.openChat();

  server.reply(replace('a + b', 'a - b'));
  server.reply({ text: 'All is well.' });
  server.reply({ text: 'As I said.' });
  server.reply(replace('a - b', 'b + a'));
  server.reply({ text: 'Mended.' });
  await enter(vscode, 'Tidy the sum');
  await allow('Edit sum.js');
  await expect(waiting('Run npm test')).toContainText('Automatic');
  await vscode.reload();
  await button(vscode, 'Continue').click();
  for (const title of ['Run npm test', 'Run the check without the edits', 'Edit sum.js', 'Run npm test'])
    await allow(title);
  await expectEnding(vscode, 'Failed: 1 of 2 tests. It failed before this turn too, so it was not repaired.');
  await expect(lastRow(vscode)).toContainText('Repairs used: 1 of 3.');
  await expect(vscode.chat.getByText(/^Reply: Checks failed\./)).toBeAttached();
  expect(JSON.stringify(server.requests[3]!.body)).toContain('Failed: 2 of 2 tests. This turn’s edits caused it.');
  expect(await runAxe((await (await messageBox(vscode).elementHandle())!.ownerFrame())!)).toEqual([]);
  await button(vscode, 'Review').click();
  await expect(vscode.page.locator('.editor-instance')).toContainText('halves');

  server.reply(replace('a / 3', 'a / 2'));
  server.reply({ text: 'Halves now.' });
  await button(vscode, 'Comment').click();
  await vscode.chat.getByRole('textbox', { name: 'Your comment' }).fill('Divide by two.');
  await button(vscode, 'Mend the failures').press('Enter');
  await allow('Edit sum.js');
  await allow('Run npm test');
  await expectEnding(vscode, 'Checks passed npm test (2 tests)');
  expect(JSON.stringify(server.requests[5]!.body)).toContain('On the whole: Divide by two.');
  await expect(button(vscode, 'Mend the failures')).toHaveCount(0);
  expect(await vscode.readFile('sum.js')).toBe('exports.add = (a, b) => b + a;\nexports.half = (a) => a / 2;\n');
});
