import { expect, test } from '../standalone';
import {
  button,
  chatOf,
  expectFocusOn,
  highlightOf,
  layoutOf,
  paragraphs,
  rowAt,
  rowsInView,
  send,
} from './support/chat';

test('a long chat of huge messages opens with one page, and streams with few rows mounted', async ({ openPage }) => {
  const huge = 'Fifty thousand characters of a log. '.repeat(1400);
  const messages = chatOf(2000, (row) => (row % 40 === 21 ? huge : undefined));
  const { page, server, site, host } = await openPage({ messages });
  await expect(rowAt(page, 1999)).toBeInViewport();
  expect(site.bytesPosted()).toBeLessThan(100_000);

  const text = `${'One of ten thousand pieces of an answer\n\n'.repeat(1000)}The end.`;
  server.reply({ text, pieceLength: 4 });
  await send(page, 'Go on');
  await expect(page.getByRole('feed').getByText('The end.')).toBeInViewport({ timeout: 60_000 });
  expect(await page.getByRole('article').count()).toBeLessThan(10);

  await page.keyboard.press('Shift+Tab');
  await expectFocusOn(rowAt(page, 2001));
  for (let row = 2000; row >= 1981; row--) await page.keyboard.press('PageUp');
  await expectFocusOn(rowAt(page, 1981));
  await expect(rowAt(page, 1981)).toContainText('18,400 more characters are not shown.');
  await button(rowAt(page, 1981), 'Copy message').click();
  await expect.poll(() => host.copied).toEqual([huge]);
});

test('keys, the scroll bar and find all reach across 100,000 rows', async ({ openPage }) => {
  const special = {
    1001: `${paragraphs('Before')}\n\n\`\`\`js\nconst far = 'needle';\n\`\`\``,
    70_001: 'A **needle** in bold.',
    99_001: '```js\nconst near = 1;\n```',
  };
  const { page, messageBox } = await openPage({ messages: chatOf(100_000, (row) => special[row]) });
  const scroller = page.getByRole('region', { name: 'Transcript' });
  await expect(rowAt(page, 99_999)).toHaveAttribute('aria-setsize', '100000');

  await test.step('keys', async () => {
    await messageBox.press('Shift+Tab');
    await expectFocusOn(rowAt(page, 99_999));
    for (const [key, target] of [
      ['PageUp', rowAt(page, 99_998)],
      ['Alt+PageUp', rowAt(page, 99_001).locator('pre')],
      ['PageDown', rowAt(page, 99_002)],
      ['Control+Home', rowAt(page, 0)],
      ['Alt+PageDown', rowAt(page, 1001).locator('pre')],
      ['Control+End', rowAt(page, 99_999)],
    ] as const) {
      await page.keyboard.press(key);
      await expectFocusOn(target);
    }
    await page.keyboard.press('Shift+Space');
    await expect(rowAt(page, 99_999)).not.toBeInViewport();
    await expect(button(page, 'Jump to latest')).toBeVisible();
  });

  await test.step('the scroll bar', async () => {
    await page.keyboard.press('Control+End');
    await scroller.evaluate((element) => (element.scrollTop = element.scrollHeight / 2));
    await expect.poll(async () => Math.abs((await rowsInView(page))[0] - 50_000)).toBeLessThan(2000);
    await expect(rowAt(page, 99_999)).toBeFocused();
    expect(await page.getByRole('article').count()).toBeLessThan(30);
    await scroller.evaluate((element) => (element.scrollTop = 0));
    await expect.poll(() => layoutOf(page)).toMatchObject({ 0: 8 });
    await scroller.evaluate((element) => (element.scrollTop = element.scrollHeight));
    await expect(rowAt(page, 99_999)).toBeInViewport();
    await expect(button(page, 'Jump to latest')).toBeHidden();
  });

  await test.step('find', async () => {
    const status = page.getByRole('search').getByRole('status');
    const highlighted = () => highlightOf(page);
    await messageBox.press('Control+F');
    await page.getByRole('textbox', { name: 'Find' }).fill('NEEDLE');
    await expect(status).toHaveText('1 of 2');
    await expect(rowAt(page, 70_001)).toBeInViewport();
    await expect.poll(highlighted).toMatchObject([{ text: 'needle', isInView: true }]);
    await page.keyboard.press('Enter');
    await expect(status).toHaveText('2 of 2');
    await expect(rowAt(page, 1001).locator('pre')).toBeInViewport();
    await expect.poll(highlighted).toMatchObject([{ text: 'needle', isInView: true }]);
    await page.keyboard.press('Escape');
    await expect(messageBox).toBeFocused();
    expect(await highlighted()).toEqual([]);
  });
});

test('a huge reply becomes a preview once it has ended and the reader has left it', async ({ openPage }) => {
  const { page, server } = await openPage({ messages: chatOf(60) });
  const text = paragraphs('A paragraph of a reply that goes on for much too long, number', 600);
  const stream = server.reply({ text, pieceLength: 2000, holdAfter: 'number 9.' });
  await send(page, 'Go on');
  const reply = rowAt(page, 61);
  await expect(reply).toContainText('number 9.');
  stream.release();
  await expect(button(reply, 'Regenerate')).toBeEnabled();
  await expect(reply.getByText('number 599.')).toBeInViewport();

  await rowAt(page, 60).press('Control+Home');
  await expectFocusOn(rowAt(page, 0));
  await expect(reply).not.toBeAttached();
  await page.keyboard.press('Control+End');
  const omitted = (text.length - 32_000).toLocaleString('en');
  await expect(reply.getByText(`${omitted} more characters are not shown.`)).toBeInViewport();
});
