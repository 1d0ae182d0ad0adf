import type { ProposedFile } from '../../extension/core/edits/proposal';
import { expect, test, type ChatPage } from '../standalone';
import { runAxe } from './support/axe';
import { button, expectFocusOn, send } from './support/chat';
import { code, edited, LARGE_CHANGES, proposingTool } from './support/proposal';

const before = code(30);
const after = before.replace('value2 ', 'second ').replace("'item', 25", "'it\u202Eem', 25");
const nothing = { added: 0, removed: 0, hunks: [], isAdjustable: false };
const mixed: ProposedFile[] = [
  edited('src/a.ts', before, after),
  edited('src/b.py', '', 'def run():\n    return 1\n'),
  edited('old.txt', 'gone\n', '', { action: 'delete', isAdjustable: false, note: 'It has no backup in Git.' }),
  { ...nothing, action: 'move', path: 'lib/c.ts', from: 'c.ts' },
];

async function review({ page, host, server, chatId }: ChatPage, files: ProposedFile[]) {
  const tool = proposingTool(files);
  host.tools.push(tool);
  server.reply({ calls: [{ name: 'files_change', arguments: {} }] });
  server.reply({ text: 'Understood.' });
  await send(page, 'Change it');
  await button(page, 'Review').press('Enter');
  const dialog = page.getByRole('dialog', { name: 'Review changes' });
  const item = (name: string | RegExp) => dialog.getByRole('treeitem', { name });
  await expect(dialog.getByRole('treeitem').first()).toBeFocused();
  const press = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  return { page, server, dialog, item, press, reviews: tool.reviews, chat: await host.chats.get(chatId) };
}

test('files and hunks are chosen by keyboard, and the choices outlast the dialog and an amendment', async ({
  openPage,
}) => {
  const { page, dialog, item, press, reviews, chat } = await review(await openPage({ width: 240 }), mixed);
  await expect(
    item(/^Added line 3: export const second/)
      .locator('[style*="color"]')
      .first(),
  ).toBeVisible();
  await expect(item(/^Added line 26/)).toContainText('U+202E');
  await press('j', 'j', ' ');
  await expectFocusOn(item('Lines 23–29 1 line added, 1 removed'));
  await expect(item('Lines 23–29')).not.toBeChecked();
  await expect(item('src/a.ts')).toHaveAttribute('aria-checked', 'mixed');
  await press('n', 'n', 'j', ' ');
  await expect(dialog.locator(':focus')).not.toHaveAttribute('aria-checked');
  await expect(item('old.txt deleted')).not.toBeChecked();
  expect(await runAxe(page.mainFrame())).toEqual([]);

  await press('Escape');
  await expect(page.getByText('You rejected parts of this in the review.')).toBeVisible();
  await press('Enter');
  await expect(dialog).toContainText('Without 1 file and 1 hunk');
  await chat.approvals.amend(1, 0, after.replace('value14 ', 'mine '));
  await expect(dialog.locator('.note')).toContainText('changed in the editor');
  await expect(item(/^Added line 15: export const mine/)).toBeVisible();
  await button(dialog, 'Apply').press('Enter');
  await expect(page.getByRole('feed')).toContainText('Understood.');
  expect(reviews).toMatchObject([{ rejectedFiles: [2], rejectedHunks: [{ file: 0, hunk: 2 }] }]);
  await expect(page.locator('body')).not.toBeFocused();
  await expect(page.locator(':focus')).toHaveCount(1);
});

test('the card’s Allow once keeps what was rejected and written in the dialog', async ({ openPage }) => {
  const { page, server, dialog, press, reviews } = await review(await openPage(), mixed);
  await press('j', ' ', 'n', ' ');
  await dialog.getByRole('textbox', { name: 'Comment for the model' }).fill('No Python.');
  await press('Escape');
  await button(page, 'Allow once').click();
  await expect(page.getByRole('feed')).toContainText('Understood.');
  expect(reviews).toMatchObject([{ rejectedFiles: [1], rejectedHunks: [{ file: 0, hunk: 0 }] }]);
  expect(JSON.stringify(server.requests.at(-1)!.body)).toContain('No Python.');
});

test('Revise needs a comment, and sends it to the model', async ({ openPage }) => {
  const { page, server, dialog, reviews } = await review(await openPage(), mixed);
  await expect(button(dialog, 'Revise')).toBeDisabled();
  await dialog.getByRole('textbox', { name: 'Comment for the model' }).fill('Keep the names.');
  await button(dialog, 'Revise').click();
  await expect(page.getByRole('feed')).toContainText('Understood.');
  expect(JSON.stringify(server.requests.at(-1)!.body)).toContain('Keep the names.');
  expect(reviews).toEqual([]);
});

test('a call that ends under the dialog leaves it read-only, with all of a long line', async ({ openPage }) => {
  const line = `${'0123456789'.repeat(250)}END`;
  const { page, dialog, item, press, chat } = await review(await openPage(), [edited('a.js', '', `${line}\n`)]);
  await button(dialog, 'Apply').focus();
  chat.stop();
  await expect(dialog.locator('.note')).toContainText('The call no longer waits. This was cancelled.');
  await expect(dialog.locator('[aria-checked], vscode-button')).toHaveCount(0);
  await press('End');
  await expectFocusOn(item(/^Added line 1, continued: \d+END/));
  expect((await dialog.locator('.diff-text').allTextContents()).join('')).toBe(line);
  expect(await runAxe(page.mainFrame())).toEqual([]);
});

for (const [name, files] of Object.entries(LARGE_CHANGES)) {
  test(`20,000 lines in ${name} mount only the rows in view, and the one with the focus`, async ({ openPage }) => {
    const { page, dialog, item, press } = await review(await openPage(), files());
    const size = name === 'one hunk' ? '20000' : '100';
    await press('End');
    const last = dialog.locator(':focus');
    await expect(last).toBeInViewport();
    await expect(last).toHaveAttribute('aria-posinset', size);
    await expect(last).toHaveAttribute('aria-setsize', size);
    await expect(last.locator('[style*="color"]').first()).toBeVisible();
    expect(await dialog.getByRole('treeitem').count()).toBeLessThan(70);

    await dialog.getByRole('tree').evaluate((tree) => tree.scrollTo(0, tree.scrollHeight / 2));
    await expect(last).not.toBeInViewport();
    await expect(last).toHaveAttribute('aria-posinset', size);
    await expect(item(/^src\//).first()).toBeAttached();
    expect(await dialog.getByRole('treeitem').count()).toBeLessThan(70);
    await press('p');
    await expectFocusOn(item(name === 'one hunk' ? 'src/all.ts' : 'src/part199.ts'));
    await button(page, 'Collapse all').click();
    await expect(dialog.locator('[aria-level="3"]')).toHaveCount(0);
  });
}
