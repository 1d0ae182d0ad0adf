import { expect, test } from '../standalone';
import {
  chatOf,
  chatWithLongReply,
  expectFormatted,
  highlightOf,
  nextFrames,
  rowAt,
  rowsInView,
  send,
} from './support/chat';

test('find shows a match deep in a long reply that is not mounted', async ({ openPage }) => {
  const { page, messageBox } = await openPage({ messages: chatWithLongReply(120, 61) });
  await rowsInView(page);
  await messageBox.press('Control+F');
  await page.getByRole('textbox', { name: 'Find' }).fill('step4_5');
  await expectFormatted(rowAt(page, 61));
  await expect(page.getByRole('search')).toContainText('export function step4_5(');
  await nextFrames(page);
  expect(await highlightOf(page)).toEqual([{ text: 'step4_5', isInView: true }]);
});

test('find matches a phrase as it reads, across formatting', async ({ openPage }) => {
  const text = 'Run `clean` before the **second**\nbuild.';
  const { page, messageBox } = await openPage({ messages: chatOf(60, (row) => (row === 1 ? text : undefined)) });
  await rowsInView(page);
  await messageBox.press('Control+F');
  await page.getByRole('textbox', { name: 'Find' }).fill('run clean before the second build');
  await expect(page.getByRole('search').getByRole('status')).toHaveText('1 of 1');
  await expect.poll(() => highlightOf(page)).toEqual([{ text: 'Run clean before the second\nbuild', isInView: true }]);
});

test('Escape closes the suggestions and then the find bar, without stopping the agent', async ({ openPage }) => {
  const { page, server, messageBox } = await openPage();
  const reply = server.reply({ text: 'One. Two. Three.', pieceLength: 5, holdAfter: 'One.' });
  await send(page, 'Count');
  await expect(rowAt(page, 1)).toContainText('One.');
  await messageBox.press('Control+F');
  await expect(page.getByRole('textbox', { name: 'Find' })).toBeFocused();
  await messageBox.fill('/');
  await expect(page.getByRole('listbox', { name: 'Suggestions' })).toBeVisible();
  await page.keyboard.press('Escape');
  await expect(page.getByRole('search')).toBeVisible();
  await page.keyboard.press('Escape');
  await expect(page.getByRole('search')).toBeHidden();
  await expect(messageBox).toBeFocused();
  reply.release();
  await expect(rowAt(page, 1)).toContainText('Three.');
});
