import { button, enter, expect, expectEnding, lastRow, settingsFor, test } from './support/chat';

const lines = Array.from({ length: 20 }, (_, index) => `line ${index + 1}\n`).join('');
const greet = "function greet(name) {\n\treturn 'Hi';\n}\n\ngreet('a');\n";
const files = { 'a.txt': lines, 'b.txt': 'b\n', 'greet.js': greet };
const replace = (path: string, oldText: string, newText: string) => ({ path, oldText, newText });

test('a proposal is reviewed in the dialog and in the diff editor, and a code block is applied', async ({
  launch,
  startServer,
}) => {
  const server = await startServer();
  const saveActions = { 'files.trimTrailingWhitespace': true, 'editor.quickSuggestions': false };
  const vscode = await launch({ files, settings: { ...settingsFor(server), ...saveActions } });
  const { chat, page } = vscode;
  const dialog = chat.getByRole('dialog', { name: 'Review changes' });
  const tab = page.locator('.tab', { hasText: '(Proposed' });
  const rightSide = page.locator('.monaco-diff-editor .editor.modified');
  const titleAction = (name: string) => page.locator('.editor-actions').getByRole('button', { name });
  let turn = 0;
  async function propose(...edits: object[]) {
    server.reply({ calls: [{ name: 'workspace_apply_edits', arguments: { edits } }] });
    await enter(vscode, 'Change it');
    await expect(button(vscode, 'Allow once')).toBeVisible();
  }
  async function answer(act: () => Promise<void>) {
    server.reply({ text: `Done ${++turn}.` });
    await act();
    await expectEnding(vscode, `Done ${turn}.`);
    await expect(tab).toHaveCount(0);
  }
  async function typeInDiff(text: string) {
    await lastRow(vscode).getByRole('button', { name: 'Open diff' }).first().click();
    await rightSide.locator('.lines-content > .view-lines > .view-line').first().click();
    await page.keyboard.press('Control+End');
    await page.keyboard.type(text);
  }
  await vscode.openChat();

  await test.step('the dialog applies what is accepted', async () => {
    await propose(replace('a.txt', 'line 2\n', 'two\n'), replace('a.txt', 'line 18', 'x'), replace('b.txt', 'b', 'x'));
    await lastRow(vscode).getByRole('button', { name: 'Review', exact: true }).click();
    await expect(dialog.getByRole('treeitem', { name: 'a.txt' })).toBeFocused();
    await page.keyboard.type('jj n ');
    await answer(() => button(vscode, 'Apply').click());
    expect([await vscode.readFile('a.txt'), await vscode.readFile('b.txt')]).toEqual([
      lines.replace('line 2\n', 'two\n'),
      'b\n',
    ]);
  });

  await test.step('Allow once takes unsaved text, and the tab closes without taking the focus', async () => {
    await propose(replace('b.txt', 'b', 'é  '));
    await typeInDiff('mine');
    await expect(titleAction('Apply Proposal')).toBeVisible();
    await answer(() => button(vscode, 'Allow once').click());
    expect(await vscode.readFile('b.txt')).toBe('é  \nmine');
    expect(await chat.locator('body').evaluate(() => document.hasFocus())).toBe(true);
  });

  await test.step('the title bar rejects', async () => {
    await propose(replace('b.txt', 'mine', 'theirs'));
    await typeInDiff('!');
    await answer(() => titleAction('Reject Proposal').click());
    expect(await vscode.readFile('b.txt')).toBe('é  \nmine');
  });

  await test.step('Apply on a code block replaces the function that it restates', async () => {
    server.reply({ text: '```js:greet.js\nfunction greet(name) {\n  return name;\n}\n```\n\nThere.' });
    await enter(vscode, 'Show me');
    await expectEnding(vscode, 'There.');
    await button(vscode, 'Apply').click();
    await dialog.getByRole('button', { name: 'Apply' }).click();
    await expect.poll(() => vscode.readFile('greet.js')).toBe(greet.replace("'Hi'", 'name'));
    await expect(button(vscode, 'Send')).toBeVisible();
  });

  await test.step('a block that names no file replaces the selection', async () => {
    server.reply({ text: '```\nfirst\n```\n\nHere.' });
    await enter(vscode, 'Again');
    await expectEnding(vscode, 'Here.');
    await button(vscode, 'Apply').last().click();
    await expect(chat.getByRole('alert')).toContainText('names no file');
    await vscode.openFile('a.txt');
    await expect(page.locator('.editor-instance .monaco-editor.focused')).toContainText('line 20');
    await page.keyboard.press('Shift+End');
    await expect(page.locator('.statusbar')).toContainText('(6 selected)');
    await button(vscode, 'Apply').last().click();
    await dialog.getByRole('button', { name: 'Apply' }).click();
    await expect.poll(() => vscode.readFile('a.txt')).toMatch(/^first\ntwo\n/);
    await expect(button(vscode, 'Send')).toBeVisible();
  });

  await test.step('the title bar applies all files, and auto save trims nothing', async () => {
    await vscode.updateSettings({ 'files.autoSave': 'afterDelay' });
    await propose({ path: 'c.txt', content: 'c  \n' }, { path: 'd.txt', content: 'd\n' });
    await typeInDiff('mine');
    await expect(chat.getByRole('group', { name: 'Changes to c.txt' })).toContainText('mine');
    await expect(tab).toContainText('c.txt (Proposed, file 1 of 2)');
    await expect(tab).not.toHaveClass(/dirty/);
    await answer(() => titleAction('Apply All Files').click());
    expect([await vscode.readFile('c.txt'), await vscode.readFile('d.txt')]).toEqual(['c  \nmine', 'd\n']);
  });

  await test.step('after a reload the card has the text that was typed, and its diff is read-only', async () => {
    await propose(replace('b.txt', 'mine', 'theirs'));
    await typeInDiff(' kept');
    await expect(chat.getByRole('group', { name: 'Changes to b.txt' })).toContainText('theirs kept');
    await vscode.reload();
    const card = chat.getByRole('article').filter({ hasText: 'Cancelled: Edit b.txt' });
    await card.getByRole('button', { expanded: false }).click();
    await card.getByRole('button', { name: 'Open diff' }).click();
    await rightSide.getByText('theirs kept').click();
    await page.keyboard.type('x');
    await expect(page.locator('.monaco-editor-overlaymessage')).toContainText('read-only');
    await expect(titleAction('Apply Proposal')).toHaveCount(0);
    await expect(tab).toHaveCount(0);
  });
});
