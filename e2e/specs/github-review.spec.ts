import { runAxe } from '../pages/support/axe';
import { checksOf } from '../servers/github/checks';
import { openPull } from '../servers/github/pulls';
import { button, enter, expect, expectEnding, feed } from './support/chat';
import { test } from './support/github';

const TITLE = 'Add <img src=x onerror=alert(1)> **discounts**';
const CART = `export function total(prices: number[]): number {
  let sum = 0;
  for (const price of prices) sum += price;
  return sum;
}
`;
const DISCOUNTED = CART.replace('number[]', 'number[], percent = 0').replace(
  '  return sum;',
  '  // <b>Half</b> off at most\n  return sum - sum * percent;',
);
const SUGGESTION = '  return sum - (sum * percent) / 100;';
const SUMMARY = 'One bug. <!-- and a hidden remark -->';

test('a review is drafted, edited and revised, refused when HEAD moves, and then posted once @web @extra', async ({
  github,
  openRepository,
}) => {
  const repository = github.repository('ada/shop');
  repository.commit({ 'AGENTS.md': 'Prices are in cents.\n', 'src/cart.ts': CART });
  const pull = openPull(repository, { head: 'discounts', title: TITLE });
  const head = pull.push({ 'src/cart.ts': DISCOUNTED, 'logo.png': Uint8Array.of(137, 0, 1) });
  checksOf(repository).runs.push({ commit: head, name: '<b>unit</b>', conclusion: 'failure' });
  const { vscode, server } = await openRepository(repository, {
    at: { branch: 'discounts' },
    settings: { 'outrigger.toolApprovalMode': 'auto' },
  });
  const { chat, page } = vscode;
  // Tall enough for the whole of a card.
  await page.setViewportSize({ width: 1100, height: 1400 });
  const call = (tool: string, input = {}) =>
    server.reply({ calls: [{ name: `github_review_${tool}`, arguments: input }] });
  const writes = () => github.requests.filter(({ method }) => method !== 'GET');
  const comment = (line: number) => chat.getByRole('group', { name: `Comment on src/cart.ts, line ${line}` }).last();
  const audit = async () =>
    expect(await runAxe((await (await feed(vscode).elementHandle())!.ownerFrame())!)).toEqual([]);

  await test.step('the branch’s pull request is found and drafted on, and its markup stays text', async () => {
    server.reply({ calls: [{ name: 'tools_describe', arguments: { names: ['github-review'] } }] });
    call('context');
    const comments = [
      { path: 'src/cart.ts', line: 5, body: 'A percentage is not a fraction.', suggestion: SUGGESTION },
      { path: 'src/cart.ts', line: 1, body: 'Any number?' },
      { path: 'src/cart.ts', line: 4, body: 'A nit.' },
    ];
    call('preview', { head, summary: SUMMARY, comments });
    server.reply({ text: 'Here is a draft.' });
    await enter(vscode, 'Review this branch’s pull request');
    await expectEnding(vscode, 'Here is a draft.');
    const context = chat.getByRole('article').filter({ has: chat.getByRole('group', { name: 'Changed files' }) });
    for (const text of [TITLE, '<b>unit</b> failed', 'AGENTS.md', 'logo.png'])
      await expect(context).toContainText(text);
    await expect(comment(5).locator('.diff-marked')).toHaveText('5+  return sum - sum * percent;');
    await expect(comment(5).getByRole('group', { name: 'Suggestion' })).toContainText(SUGGESTION);
    await expect(comment(4)).toContainText('<b>Half</b>');
    await expect(feed(vscode).locator('img, b, strong')).toHaveCount(0);
  });

  await test.step('the user edits by keyboard, and a reload loses nothing, saved or not', async () => {
    await comment(4).getByRole('button', { name: 'Edit comment' }).focus();
    await page.keyboard.press('Tab');
    await page.keyboard.press('Enter');
    await expect(button(vscode, 'Restore comment')).toBeFocused();
    const edit = comment(5).getByRole('button', { name: 'Edit comment' });
    await edit.press('Enter');
    await page.keyboard.type(' Ten would refund nine carts.');
    await audit();

    await vscode.reload();
    await vscode.openChat();
    await expect(button(vscode, 'Restore comment')).toBeAttached();
    const box = comment(5).getByRole('textbox', { name: 'Comment' });
    await expect(box).toHaveValue('A percentage is not a fraction. Ten would refund nine carts.');
    await box.press('ControlOrMeta+Enter');
    await expect(box).toHaveCount(0);
    await expect(edit).toBeFocused();
  });

  await test.step('the model revises another comment, and the older card folds', async () => {
    call('revise', { revision: 1, comments: [{ id: 'c2', body: 'Refuse a percent above 50.' }] });
    server.reply({ text: 'It is more exact now.' });
    await enter(vscode, 'Make the second comment exact');
    await expectEnding(vscode, 'It is more exact now.');
    await expect(button(vscode, 'Current draft')).toBeAttached();
    await expect(chat.getByRole('group', { name: 'Review summary' })).toHaveCount(1);
    await expect(comment(1)).toContainText('Refuse a percent above 50.');
    await expect(comment(5)).toContainText('Ten would refund nine carts.');
  });

  async function allowBatch(commit: string, meanwhile?: () => Promise<void>): Promise<void> {
    const batch = chat.getByRole('article').filter({ has: chat.getByRole('group', { name: 'Approval' }) });
    for (const text of [commit, SUMMARY, 'nine carts.', '```suggestion', 'above 50.', 'AGENTS.md'])
      await expect(batch).toContainText(text);
    await expect(batch.getByRole('group', { name: 'Comment to send' })).toHaveCount(2);
    expect(writes()).toEqual([]);
    await meanwhile?.();
    await button(vscode, 'Allow once').click();
  }

  await test.step('submitting asks even in Auto, and is refused when HEAD moves meanwhile', async () => {
    call('submit');
    server.reply({ text: 'The branch has moved on.' });
    await enter(vscode, 'Submit it');
    await allowBatch(head, async () => {
      await audit();
      pull.push({ 'CHANGES.md': 'Discounts.\n' });
    });
    await expectEnding(vscode, 'The branch has moved on.');
    await expect(feed(vscode)).toContainText('Nothing was submitted. The pull request’s HEAD moved');
    await expect(feed(vscode)).not.toContainText('moveToHead');
    expect(writes()).toEqual([]);
  });

  await test.step('on the new HEAD it asks afresh, and posts the user’s words in one request', async () => {
    call('context');
    call('revise', { revision: 4, moveToHead: true });
    call('submit');
    server.reply({ text: 'It is posted.' });
    await enter(vscode, 'Look again, and submit');
    await allowBatch(pull.headSha);
    await expectEnding(vscode, 'It is posted.');
    const body = `A percentage is not a fraction. Ten would refund nine carts.\n\n\`\`\`suggestion\n${SUGGESTION}\n\`\`\``;
    expect(writes().map((request) => request.body)).toEqual([
      {
        commit_id: pull.headSha,
        event: 'COMMENT',
        body: SUMMARY,
        comments: [
          { path: 'src/cart.ts', line: 5, side: 'RIGHT', body },
          { path: 'src/cart.ts', line: 1, side: 'RIGHT', body: 'Refuse a percent above 50.' },
        ],
      },
    ]);
    const draft = chat.getByRole('article').filter({ hasText: 'Revise the review draft' }).last();
    const submission = chat.getByRole('article').filter({ hasText: 'Submit a review of' }).last();
    const url = `${pull.htmlUrl}#pullrequestreview-${pull.reviews[0]!.id}`;
    for (const card of [draft, submission])
      await expect(card.getByRole('link', { name: 'Open the review' })).toHaveAttribute('href', url);
    await expect(draft.getByRole('button', { name: /^(Edit|Omit|Restore)/ })).toHaveCount(0);
  });
});
