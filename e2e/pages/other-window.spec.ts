import { diskStorage } from '../../extension/node/disk-storage';
import { expect, test } from '../standalone';
import { runAxe } from './support/axe';
import { button, chatOf, rowAt, send } from './support/chat';

test('a chat that another window holds gets one card until it is free, and keeps the draft', async ({ openPage }) => {
  const { page, server, root, chatId, messageBox } = await openPage({ messages: chatOf(2), width: 240 });
  const release = await diskStorage(root).lock(`chats/${chatId}/lock`);
  await send(page, 'Mine');
  await expect(page.getByRole('alert')).toHaveText(/^This chat is active in another window/);
  await button(page, 'Retry').press('Enter');
  await expect(page.getByText('Still active.')).toBeVisible();
  expect(await runAxe(page.mainFrame())).toEqual([]);

  await release!();
  await expect(page.getByRole('alert')).toBeHidden();
  await expect(messageBox).toBeFocused();
  await expect(messageBox).toHaveValue('Mine');
  server.reply({ text: 'Yours.' });
  await page.keyboard.press('Enter');
  await expect(rowAt(page, 3)).toContainText('Yours.');
});
