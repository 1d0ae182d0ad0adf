import type { Route } from '@playwright/test';
import { expect, prepareChatPage, test as base, type ChatPage } from '../standalone';

const test = base.extend<{ chat: ChatPage }>({
  chat: async ({ page }, provide) => {
    const chat = await prepareChatPage(page, { messages: 4 });
    await provide(chat);
    await chat.close();
  },
});

for (const name of ['composer*.js', 'transcript*.js', 'nested-markdown*.js', 'styles.css']) {
  test(`the page says so when ${name} never arrives`, async ({ page, chat }) => {
    await page.route(`**/${name}`, (route) => route.fulfill({ status: 408 }));
    await page.goto(chat.site.url);
    await expect(page.getByRole('alert').filter({ hasText: 'Developer: Reload Webviews' })).toBeVisible();
  });
}

for (const name of ['mount', 'nested-markdown']) {
  test(`the page loads again, with what was typed, when ${name} is dropped once`, async ({ page, chat }) => {
    const dropped = new Promise<Route>((resolve) => void page.route(`**/${name}-*.js`, resolve, { times: 1 }));
    await page.goto(chat.site.url);
    const box = page.getByRole('textbox', { name: 'Message', exact: true });
    await box.fill('Half a thought');
    await Promise.all([page.waitForEvent('load'), dropped.then((route) => route.abort())]);
    await expect(page.getByRole('article').last()).toBeVisible();
    await expect(box).toHaveValue('Half a thought');
    await expect(page.getByText('Developer: Reload Webviews')).toBeHidden();
  });
}

test('and says nothing of it when all arrive', async ({ page, chat }) => {
  await page.goto(chat.site.url);
  await expect(page.getByRole('article').last()).toBeVisible();
  await expect(page.getByText('Developer: Reload Webviews')).toBeHidden();
});
