import type { Locator, Page } from '@playwright/test';
import type { Environment } from '../../shared/chats';
import { expect, prepareChatPage, test as base, type ChatPage } from '../standalone';

type LoadingPage = ChatPage & { earlyBox: Locator; environment: Partial<Environment>; deliverFiles(): void };

/** A page that has loaded, though none of its files has arrived. */
const test = base.extend<{ loading: LoadingPage }>({
  loading: async ({ page }, provide) => {
    const environment = {};
    const chat = await prepareChatPage(page, { environment });
    let deliverFiles!: () => void;
    const delivered = new Promise<void>((resolve) => (deliverFiles = resolve));
    await page.route('**/ui/**', (route) => delivered.then(() => route.continue()));
    await page.goto(chat.site.url);
    // As VS Code does for a view that was opened.
    await page.evaluate(() => dispatchEvent(new Event('focus')));
    const earlyBox = page.getByRole('textbox', { name: 'Message, while the chat loads' });
    await expect(earlyBox).toBeFocused();
    await provide({ ...chat, earlyBox, environment, deliverFiles });
    await chat.close();
  },
});

const untilConnected = (page: Page) => expect(page.getByRole('button', { name: /^Model/ })).toBeVisible();

/** Unlike the host's own, this message has arrived when the promise resolves. */
const notify = (page: Page, name: string, data: object) =>
  page.evaluate((message) => void dispatchEvent(new MessageEvent('message', { data: message, origin })), {
    type: 'notification',
    name,
    data,
  });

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

test('Enter sends nothing where the page is older than a change to Ctrl+Enter', async ({ page, loading }) => {
  loading.environment.sendKey = 'ctrl+enter';
  loading.server.reply({ text: 'Got it.' });
  for (const key of ['a', 'Enter']) await page.keyboard.press(key);
  loading.deliverFiles();
  await untilConnected(page);
  await expect(loading.messageBox).toHaveValue('a');
  for (const key of ['b', 'Control+Enter']) await page.keyboard.press(key);
  await expect(page.getByRole('feed')).toContainText('Got it.');
  expect(loading.server.requests[0]!.body.messages).toContainEqual({ role: 'user', content: 'ab' });
});

test('Ctrl+Enter sends on such a page', async ({ page, loading }) => {
  loading.environment.sendKey = 'ctrl+enter';
  loading.server.reply({ text: 'Got it.' });
  for (const key of ['a', 'Control+Enter']) await page.keyboard.press(key);
  loading.deliverFiles();
  await expect(page.getByRole('feed')).toContainText('Got it.');
});

test('what the host said meanwhile is heard once, in its order', async ({ page, loading }) => {
  for (const text of ['First.', 'Second.']) await notify(page, 'view/announce', { text });
  loading.deliverFiles();
  await untilConnected(page);
  await notify(page, 'view/announce', { text: 'Third.' });
  await expect(page.locator('[aria-live] > *')).toHaveText(['First.', 'Second.', 'Third.']);
});

test('Find opens though it was asked for before the transcript had loaded', async ({ page, loading }) => {
  let deliverTranscript!: () => void;
  const delivered = new Promise<void>((resolve) => (deliverTranscript = resolve));
  await page.route(/\/mount-[^/]*\.js$/, (route) => delivered.then(() => route.continue()));
  loading.deliverFiles();
  await untilConnected(page);
  await expect(page.locator('.transcript')).toHaveCount(0);
  await notify(page, 'view/find', {});
  deliverTranscript();
  await expect(page.getByRole('textbox', { name: 'Find' })).toBeFocused();
});

test('a word that was begun in the plain box gets its suggestions', async ({ page, loading }) => {
  await page.keyboard.type('/pl');
  loading.deliverFiles();
  await expect(page.getByRole('listbox', { name: 'Suggestions' })).toContainText('/plan');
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
