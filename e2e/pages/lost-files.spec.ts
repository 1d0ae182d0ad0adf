import { expect, prepareChatPage, test as base, type ChatPage } from '../standalone';

const test = base.extend<{ chat: ChatPage }>({
  chat: async ({ page }, provide) => {
    const chat = await prepareChatPage(page, { messages: 4 });
    await provide(chat);
    await chat.close();
  },
});

for (const name of ['composer', 'transcript', 'nested-markdown']) {
  test(`the page says so when ${name} never arrives`, async ({ page, chat }) => {
    await page.route(`**/${name}*.js`, (route) => route.fulfill({ status: 408 }));
    await page.goto(chat.site.url);
    await expect(page.getByRole('alert').filter({ hasText: 'Developer: Reload Webviews' })).toBeVisible();
  });
}

test('and says nothing of it when all arrive', async ({ page, chat }) => {
  await page.goto(chat.site.url);
  await expect(page.getByRole('article').last()).toBeVisible();
  await expect(page.getByText('Developer: Reload Webviews')).toBeHidden();
});
