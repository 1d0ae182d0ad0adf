import { expect, test } from '../standalone';
import { runAxe } from './support/axe';
import { button, chatOf, nextFrames, rowAt, send, topOf } from './support/chat';

const content = Array.from(
  { length: 300 },
  (_, index) => `<b>line ${index + 1}</b> ${'wide '.repeat(index % 30)}`,
).join('\n');

test('a long edit shows as text while it streams, and moves neither the view nor the focus', async ({ openPage }) => {
  const { page, server, messageBox, host } = await openPage({ messages: chatOf(40), width: 240 });
  const calls = [{ name: 'files_write', arguments: { path: 'src/a/deeply/nested/folder/long.ts', content } }];
  const reply = server.reply({ calls, holdAfter: 'line 280<', pieceLength: 200, pauseMs: 10 });
  await send(page, 'Write it');

  const preview = page.getByRole('group', { name: 'Edit being written' });
  await expect(preview).toBeInViewport({ ratio: 1 });
  await nextFrames(page);
  const top = await topOf(rowAt(page, 40));
  await expect(preview).toContainText(/long\.ts280 lines.*<b>line 279<\/b>/);
  expect(await topOf(rowAt(page, 40))).toBe(top);
  await expect(messageBox).toBeFocused();
  await expect(page.locator('[aria-live]', { hasText: 'line' })).toHaveCount(0);
  expect(await page.locator('#transcript').evaluate((view) => view.scrollWidth - view.clientWidth)).toBe(0);
  expect(await runAxe(page.mainFrame())).toEqual([]);

  reply.release();
  await expect(button(page, 'Allow once')).toBeInViewport();
  await expect(preview).toBeHidden();
  expect(host.written).toEqual([]);
});
