import { replacing } from '../../extension/features/suggestions/next-edit/testing/changes';
import { expect, settingsFor, test } from './support/chat';
import { suggestionStatus } from './support/completion';

const gap = '\n'.repeat(60);

test('an edit leads to the next, far below, which Tab reaches and accepts @extra', async ({ launch, startServer }) => {
  const server = await startServer();
  const vscode = await launch({
    files: { 'a.txt': `let item${gap}use(item);\n` },
    settings: { ...settingsFor(server), 'outrigger.nextEdit.enabled': true, 'editor.quickSuggestions': false },
  });
  const { page } = vscode;
  const { keyboard } = page;
  const editor = page.locator('.monaco-editor[data-uri$="/a.txt"]');
  /** Decorations are drawn by style sheets, so their text is in no element. */
  const drawn = () =>
    editor
      .locator('.view-line span')
      .evaluateAll((spans) => spans.map((span) => getComputedStyle(span, '::after').content).join(' '));
  const lastRequest = () => JSON.stringify(server.requests.at(-1)!.body);
  async function expectSaved(text: string): Promise<void> {
    await keyboard.press('ControlOrMeta+s');
    await expect.poll(() => vscode.readFile('a.txt')).toBe(text);
  }
  async function triggerWith(text: string): Promise<void> {
    server.replyAlways({ text });
    await vscode.runCommand('Outrigger: Trigger Next Edit');
  }
  await vscode.openFile('a.txt');

  await test.step('the command says why it shows nothing', async () => {
    // VS Code cannot show a log in its own first seconds.
    await expect(async () => {
      await triggerWith('NONE');
      await expect(page.locator('.part.panel')).toContainText(/The\smodel\sproposed\sno\sedit/, { timeout: 3000 });
    }).toPass();
    await expect(page.locator('.part.panel')).not.toContainText('item');
    await vscode.openFile('a.txt');
  });

  server.replyAlways({ text: replacing('use(item);', 'use(items);') });
  await keyboard.press('End');
  await keyboard.type('s');
  await expect.poll(drawn).toContain('Tab to line 61');
  expect(lastRequest()).toContain('-let item\\n+let items');
  await keyboard.press('Tab');
  await expect.poll(drawn).toMatch(/"items".*Tab to accept/);
  await keyboard.press('Tab');
  await expect(editor).toContainText('use(items);');
  await expectSaved(`let items${gap}use(items);\n`);
  // An accepted edit asks for the one after it.
  await expect.poll(lastRequest).toContain('+use(items);');
  await keyboard.press('ControlOrMeta+z');
  await expectSaved(`let items${gap}use(item);\n`);

  await test.step('Escape dismisses, and ghost text serves the cursor’s line', async () => {
    await triggerWith(replacing('use(item);', 'first();\nsecond();'));
    await expect.poll(drawn).toContain('second();');
    await keyboard.press('Control+Space');
    await expect(editor.locator('.suggest-widget')).toBeVisible();
    await keyboard.press('Escape');
    await expect(editor.locator('.suggest-widget')).toBeHidden();
    expect(await drawn()).toContain('second();');
    await keyboard.press('Escape');
    await expect.poll(drawn).not.toContain('second();');
    await vscode.runCommand('Outrigger: Toggle Inline Completions');
    await expect(suggestionStatus(vscode)).toHaveAttribute('aria-label', /completions and next edits/);
    await triggerWith(replacing('use(item);', 'use(item, done);'));
    await expect(editor.locator('.ghost-text-decoration', { hasText: 'done' })).toBeVisible();
    // Showing it asks for no completion, which would take its place.
    expect(JSON.stringify(server.requests)).not.toContain('<|cursor|>');
    server.replyAlways({ text: '```\n```' });
    await keyboard.press('Tab');
    await expectSaved(`let items${gap}use(item, done);\n`);
  });

  await test.step('a screen reader is told the edit before it is made', async () => {
    await vscode.updateSettings({ 'editor.accessibilitySupport': 'on', 'outrigger.completion.enabled': false });
    // That shows when the extension, too, has the new settings.
    await expect(suggestionStatus(vscode)).toHaveAttribute('aria-label', /suggests next edits/);
    await triggerWith(replacing('use(item, done);', 'use(items, done);'));
    await expect(page.getByRole('option', { name: 'Accept: on line 61, replace “item” with “items”' })).toBeVisible();
    await keyboard.press('Enter');
    await expect(editor).toContainText('use(items, done);');
  });
});
