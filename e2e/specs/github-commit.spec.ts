import { runAxe } from '../pages/support/axe';
import { pullsOf } from '../servers/github/pulls';
import { enter, expect, expectEnding, feed } from './support/chat';
import { test } from './support/github';

const CART = 'export const total = (sum: number) => sum;\n';
const ROUNDED = CART.replace('=> sum', '=> Math.round(sum)');
const MESSAGE = 'Round <b>totals</b>\n\nPrices are in cents.';
const PULL = { title: 'Round <img src=x> totals', body: '## Why\n\nHalf cents. <!-- a hidden remark -->' };

test('an edit becomes a branch, a commit and a pull request, and Source Control takes a message @web', async ({
  github,
  openRepository,
}) => {
  const repository = github.repository('ada/shop');
  const head = repository.commit({ 'README.md': 'A shop.\n', 'src/cart.ts': CART });
  const { vscode, server } = await openRepository(repository, {
    files: { 'NOTES.md': 'From before the chat.\n' },
    settings: { 'outrigger.experimental.webGit.enabled': true },
  });
  const { chat, page } = vscode;
  await page.setViewportSize({ width: 1100, height: 1000 });
  const call = (name: string, input = {}) => server.reply({ calls: [{ name, arguments: input }] });
  const audit = async () =>
    expect(await runAxe((await (await feed(vscode).elementHandle())!.ownerFrame())!)).toEqual([]);

  async function allow(...shown: string[]): Promise<void> {
    const waiting = chat.getByRole('article').filter({ has: chat.getByRole('group', { name: 'Approval' }) });
    for (const text of shown) await expect(waiting).toContainText(text);
    await audit();
    await waiting
      .getByRole('button', { name: /^(Allow once|Apply)/ })
      .first()
      .click();
  }

  await test.step('the pending changes are those against HEAD', async () => {
    call('tools_describe', { names: ['github', 'changes'] });
    call('workspace_read_file', { path: 'src/cart.ts' });
    call('workspace_write_file', { path: 'src/cart.ts', content: ROUNDED });
    call('workspace_pending_changes');
    call('github_status');
    server.reply({ text: 'Two files differ.' });
    await enter(vscode, 'Round the total');
    await allow('Math.round');
    await expectEnding(vscode, 'Two files differ.');
    const told = JSON.stringify(server.requests.at(-1)!.body);
    for (const text of ['modified src/cart.ts (+1 -1)', 'added NOTES.md (+1 -0)', `\\nHEAD: ${head}`])
      expect(told).toContain(text);
  });

  await test.step('each write shows what it will send, and markup stays text', async () => {
    call('github_create_branch', { branch: 'fix/rounding', expectedHead: head });
    call('github_commit_changes', {
      branch: 'fix/rounding',
      expectedHead: head,
      message: MESSAGE,
      paths: ['src/cart.ts'],
    });
    call('github_create_pull_request', { head: 'fix/rounding', draft: true, ...PULL });
    server.reply({ text: 'The pull request is open.' });
    await enter(vscode, 'Open a pull request for it');
    await allow('Create branch fix/rounding', 'ada/shop');
    await allow('Commit 1 file to fix/rounding', MESSAGE, 'Math.round');
    await allow(PULL.title, 'a hidden remark', 'Draft');
    await expectEnding(vscode, 'The pull request is open.');

    expect(repository.head()).toBe(head);
    expect(repository.texts('fix/rounding')).toEqual({ 'README.md': 'A shop.\n', 'src/cart.ts': ROUNDED });
    expect(repository.git.commit(repository.head('fix/rounding')!)).toMatchObject({
      parents: [head],
      message: MESSAGE,
    });
    expect(pullsOf(repository)).toMatchObject([{ ...PULL, head: 'fix/rounding', base: 'main', isDraft: true }]);
    const link = (name: string) => chat.getByRole('link', { name });
    await expect(link('ada/shop#1')).toHaveAttribute('href', pullsOf(repository)[0]!.htmlUrl);
    await expect(link('Open the branch in')).toHaveAttribute(
      'href',
      'https://vscode.dev/github/ada/shop/tree/fix/rounding',
    );
    await expect(feed(vscode).locator('img, b')).toHaveCount(0);
    await audit();
  });

  await test.step('a message waits in Source Control until a commit is allowed', async () => {
    await page.getByRole('treeitem', { name: 'README.md' }).click();
    const openFile = page.locator('.part.editor .view-lines');
    await expect(openFile).toHaveText('A shop.');
    call('scm_prepare_commit_message', { message: 'Add notes' });
    await enter(vscode, 'Write a message for the notes');
    await expect(page.locator('.scm-editor')).toContainText('Add notes');
    await expect(feed(vscode)).toContainText('Ready in Source Control');

    // A view that was hidden has to be drawn again.
    await vscode.runCommand('View: Show Explorer');
    await expect(page.locator('.scm-editor')).toBeHidden();
    call('scm_commit');
    server.reply({ text: 'It is committed.' });
    await enter(vscode, 'Commit it');
    await allow('Add notes', 'default branch, main');
    await expect(page.locator('.notifications-toasts')).toContainText('Committed: Add notes');
    await expectEnding(vscode, 'It is committed.');
    await expect(feed(vscode)).toContainText('Accepted by the provider');
    await expect(openFile).toHaveText('A shop.');
  });
});
