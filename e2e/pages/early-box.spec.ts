import type { Locator, Page } from '@playwright/test';
import { expect, prepareChatPage, test as base, type ChatPage } from '../standalone';

type LoadingPage = ChatPage & { earlyBox: Locator; deliverFiles(): void };

/** A page that has loaded, though none of its files has arrived. */
const test = base.extend<{ loading: LoadingPage }>({
  loading: async ({ page }, provide) => {
    const chat = await prepareChatPage(page);
    let deliverFiles!: () => void;
    const delivered = new Promise<void>((resolve) => (deliverFiles = resolve));
    await page.route('**/ui/**', (route) => delivered.then(() => route.continue()));
    await page.goto(chat.site.url);
    // As VS Code does for a view that was opened.
    await page.evaluate(() => dispatchEvent(new Event('focus')));
    const earlyBox = page.getByRole('textbox', { name: 'Message, while the chat loads' });
    await expect(earlyBox).toBeFocused();
    await provide({ ...chat, earlyBox, deliverFiles });
    await chat.close();
  },
});

const untilConnected = (page: Page) => expect(page.getByRole('button', { name: /^Model/ })).toBeVisible();

test('the composer takes over the place, the text, the caret and the focus', async ({ page, loading }) => {
  const place = await loading.earlyBox.boundingBox();
  await page.keyboard.type('one three');
  for (const _ of 'three') await page.keyboard.press('ArrowLeft');
  loading.deliverFiles();
  await untilConnected(page);
  await page.keyboard.type('two ');
  await expect(loading.messageBox).toHaveValue('one two three');
  await expect(loading.earlyBox).toHaveCount(0);
  expect(await page.locator('.composer-frame').boundingBox()).toMatchObject({ x: place!.x, width: place!.width });
});

test('Enter sends the message once the files are there', async ({ page, loading }) => {
  loading.server.reply({ text: 'Got it.' });
  for (const key of ['a', 'Shift+Enter', 'b', 'Enter']) await page.keyboard.press(key);
  loading.deliverFiles();
  await expect(page.getByRole('feed')).toContainText('Got it.');
  expect(loading.server.requests[0]!.body.messages).toContainEqual({ role: 'user', content: 'a\nb' });
  await expect(loading.messageBox).toHaveValue('');
});

test('Enter starts a line where Ctrl+Enter sends', async ({ page, loading }) => {
  await loading.earlyBox.evaluate((box) => (box.dataset.sendKey = 'ctrl+enter'));
  loading.server.reply({ text: 'Got it.' });
  for (const key of ['a', 'Enter', 'b', 'Control+Enter']) await page.keyboard.press(key);
  loading.deliverFiles();
  await expect(page.getByRole('feed')).toContainText('Got it.');
  expect(loading.server.requests[0]!.body.messages).toContainEqual({ role: 'user', content: 'a\nb' });
});

test('a word of an input method is finished first', async ({ page, loading }) => {
  const session = await page.context().newCDPSession(page);
  await session.send('Input.imeSetComposition', { text: 'にほ', selectionStart: 2, selectionEnd: 2 });
  loading.deliverFiles();
  await page.evaluate((script) => import(script).then(() => {}), '/ui/composer.js');
  await expect(loading.earlyBox).toBeFocused();
  await page.keyboard.insertText('日本');
  await expect(loading.messageBox).toHaveValue('日本');
  await expect(loading.messageBox).toBeFocused();
});

test('the page runs no other inline script', async ({ page, loading }) => {
  loading.deliverFiles();
  await untilConnected(page);
  await expect(page.addScriptTag({ content: 'document.title = "Ran"' })).rejects.toThrow('Content Security Policy');
});
