import { expect, test } from '../standalone';
import {
  button,
  chatOf,
  chatWithLongReply,
  expectFocusOn,
  paragraphs,
  rowAt,
  rowsInView,
  send,
  topOf,
} from './support/chat';

test('Tab walks one message’s controls and leaves the feed', async ({ openPage }) => {
  const { page, messageBox } = await openPage({ messages: chatOf(10) });
  const usage = rowAt(page, 8).getByRole('button', { name: /^Turn usage/ });
  await expect(usage).toBeVisible();
  await messageBox.press('Shift+Tab');
  await expectFocusOn(rowAt(page, 9));
  await page.keyboard.press('PageUp');
  for (const name of ['Copy your message', 'Edit', 'Rewind', 'Timeline', 'Fork']) {
    await page.keyboard.press('Tab');
    await expectFocusOn(button(rowAt(page, 8), name));
    await expect(button(rowAt(page, 8), name)).toHaveCSS('opacity', '1');
  }
  await page.keyboard.press('Tab');
  await expectFocusOn(usage);
  await page.keyboard.press('Tab');
  await expect(messageBox).toBeFocused();
});

test('the code block keys take a long reply’s blocks in order, from either side', async ({ openPage }) => {
  const { page, messageBox } = await openPage({ messages: chatWithLongReply(120, 61) });
  await rowsInView(page);
  await messageBox.press('Shift+Tab');
  await expectFocusOn(rowAt(page, 119));
  const blockWith = (name: string) => rowAt(page, 61).locator('pre', { hasText: name });
  for (const [key, target] of [
    ['Alt+PageUp', blockWith('step4_0')],
    ['Alt+PageUp', blockWith('step3_0')],
    ['Control+Home', rowAt(page, 0)],
    ['Alt+PageDown', blockWith('step1_0')],
    ['Alt+PageDown', blockWith('step3_0')],
  ] as const) {
    await page.keyboard.press(key);
    await expectFocusOn(target);
  }
});

test('PageUp and PageDown scroll where there is no message to go to', async ({ openPage }) => {
  const { page } = await openPage({ messages: chatOf(2, (row) => paragraphs(row ? 'Answer' : 'Question', 30)) });
  const feed = page.getByRole('feed');
  await rowAt(page, 1).press('Control+Home');
  await expectFocusOn(rowAt(page, 0));
  await page.keyboard.press('PageDown');
  await expectFocusOn(rowAt(page, 1));
  await expect(feed.getByText('Answer 29.')).not.toBeInViewport();
  await page.keyboard.press('PageDown');
  await expect(feed.getByText('Answer 29.')).toBeInViewport();
  await expect(button(page, 'Jump to latest')).toBeHidden();

  await rowAt(page, 0).evaluate((article) => article.focus({ preventScroll: true }));
  const top = await topOf(rowAt(page, 0));
  await page.keyboard.press('PageUp');
  await expect.poll(() => topOf(rowAt(page, 0))).toBeGreaterThan(top + 500);
  await expect(rowAt(page, 0)).toBeFocused();
});

test('stopping at an approval leaves the focus on its row, and is announced once', async ({ openPage }) => {
  const { page, server, messageBox } = await openPage();
  server.reply({ calls: [{ name: 'files_write', arguments: { path: 'a.ts' } }] });
  await send(page, 'Write it');
  await expect(button(page, 'Allow once')).toBeVisible();
  await messageBox.press('Shift+Tab');
  const call = page.getByRole('article', { name: 'Tool: Write a.ts' });
  await expectFocusOn(call);
  await page.keyboard.press('Tab');
  await expect(button(page, 'Allow once')).toBeFocused();
  await page.keyboard.press('Escape');
  await expect(button(page, 'Send')).toBeVisible();
  await expect(call).toBeFocused();
  await expect(page.locator('[aria-live]').getByText('Stopped.')).toHaveCount(1);
});

test('suggestions come after a dialog has given the focus back', async ({ openPage }) => {
  const { page, messageBox } = await openPage();
  await messageBox.fill('/help');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('document', { name: 'Help' })).toBeFocused();
  await page.keyboard.press('Escape');
  await expect(messageBox).toBeFocused();
  await page.keyboard.type('/');
  await expect(page.getByRole('listbox', { name: 'Suggestions' })).toBeVisible();
});
