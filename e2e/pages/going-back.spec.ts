import { expect, test } from '../standalone';
import { button, chatOf, rowAt } from './support/chat';

test('edit, regenerate, restore and fork destroy nothing', async ({ openPage }) => {
  const { page, server, host } = await openPage({ messages: chatOf(4) });
  const names = () => page.getByRole('article').evaluateAll((all) => all.map(({ ariaLabel }) => ariaLabel));
  const pair = ['You', 'Outrigger'];
  const replaced = ['You, replaced', 'Outrigger, replaced'];

  server.reply({ text: 'For the edit.' });
  await button(rowAt(page, 2), 'Edit').click();
  await page.keyboard.type(' Changed.');
  await page.keyboard.press('Enter');
  await expect.poll(names).toEqual([...pair, ...replaced, 'Branch', ...pair]);
  await expect(rowAt(page, 5)).toContainText('Row 2. Changed.');

  server.reply({ text: 'Once more.' });
  await button(rowAt(page, 6), 'Regenerate').click();
  await expect(rowAt(page, 9).getByText('Once more.')).toBeInViewport();

  await button(rowAt(page, 4), 'Restore').click();
  await expect(rowAt(page, 10)).toBeInViewport();
  await expect(rowAt(page, 9)).toHaveAccessibleName('Outrigger, replaced');
  await expect(rowAt(page, 3)).toHaveAccessibleName('Outrigger');

  await button(rowAt(page, 1), 'Fork').press('Enter');
  await expect.poll(names).toEqual(pair);
  await expect(rowAt(page, 1)).toBeFocused();
  expect(await host.chats.list()).toHaveLength(2);
});
