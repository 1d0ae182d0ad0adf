import type { Locator, Page } from '@playwright/test';
import type { NewEvent } from '../../shared/events';
import { expect, test } from '../standalone';

const paragraphs = (name: string, count = 60) =>
  Array.from({ length: count }, (_, index) => `${name} ${index}.`).join('\n\n');

/** Questions at even rows and answers at odd ones, of uneven heights. `texts` replaces some. */
function chatOf(rows: number, texts: (row: number) => string | undefined = () => undefined): NewEvent[] {
  return Array.from({ length: rows }, (_, row): NewEvent[] => {
    const text = texts(row) ?? `Row ${row}.` + '\n\nMore.'.repeat(row % 2 ? row % 7 : 0);
    if (row % 2 === 0) return [{ type: 'user', row, text, attachments: [] }, { type: 'turn-started' }];
    return [
      { type: 'reply-text', row, channel: 'answer', text },
      { type: 'reply-ended', row, outcome: 'complete' },
      { type: 'turn-ended' },
    ];
  }).flat();
}

const rowAt = (page: Page, row: number) => page.locator(`article[aria-posinset="${row + 1}"]`);
const button = (within: Page | Locator, name: string) => within.getByRole('button', { name, exact: true });
const topOf = async (element: Locator) => (await element.boundingBox())!.y;

async function send(page: Page, text: string): Promise<void> {
  await page.getByRole('textbox', { name: 'Message', exact: true }).fill(text);
  await page.keyboard.press('Enter');
}

async function expectFocusOn(element: Locator): Promise<void> {
  await expect(element).toBeFocused();
  await expect(element).toBeInViewport();
}

/** The top of each row in view, by its index. Undefined while rows are missing, overlap or leave a gap. */
function layoutOf(page: Page): Promise<Record<number, number> | undefined> {
  return page.getByRole('region', { name: 'Transcript' }).evaluate((scroller) => {
    const rows = [...scroller.querySelectorAll('article')]
      .map((article) => ({ row: Number(article.ariaPosInSet) - 1, box: article.getBoundingClientRect() }))
      .filter(({ box }) => box.bottom > 0 && box.top < scroller.clientHeight);
    const isWhole =
      rows[0]?.box.top <= 8 &&
      rows.at(-1)!.box.bottom >= scroller.clientHeight - 30 &&
      rows
        .slice(1)
        .every(({ row, box }, at) => row === rows[at].row + 1 && Math.abs(box.top - rows[at].box.bottom) < 1);
    return isWhole ? Object.fromEntries(rows.map(({ row, box }) => [row, box.top])) : undefined;
  });
}

async function rowsInView(page: Page): Promise<number[]> {
  let layout: Record<number, number> | undefined;
  await expect.poll(async () => (layout = await layoutOf(page))).toBeDefined();
  return Object.keys(layout!).map(Number);
}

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

test('only the reader stops and resumes following', async ({ openPage }) => {
  const { page, server } = await openPage({ messages: chatOf(1000) });
  const feed = page.getByRole('feed');
  const jump = button(page, 'Jump to latest');

  const first = server.reply({ text: `${paragraphs('Early')}\n\n${paragraphs('Late')}`, holdAfter: 'Early 59.' });
  await send(page, 'Go on');
  await expect(feed.getByText('Early 59.')).toBeInViewport();
  await expect(jump).toBeHidden();

  const mark = feed.getByText('Early 45.');
  await mark.hover();
  const restingTop = (await topOf(mark)) + 300;
  await page.mouse.wheel(0, -300);
  await expect.poll(() => topOf(mark)).toBeCloseTo(restingTop, 0);
  first.release();
  await expect(button(feed.getByRole('article').last(), 'Regenerate')).toBeEnabled();
  expect(await topOf(mark)).toBeCloseTo(restingTop, 0);
  await jump.click();
  await expect(feed.getByText('Late 59.')).toBeInViewport();

  const second = server.reply({ reasoning: paragraphs('Idea', 9), text: paragraphs('Next'), holdAfter: 'Idea 8.' });
  await send(page, 'Think');
  await feed.getByRole('button', { name: 'Reasoning' }).click();
  await expect(feed.getByText('Idea 8.')).toBeInViewport();
  await feed.getByRole('button', { name: 'Reasoning' }).click();
  second.release();
  await expect(feed.getByText('Next 59.')).toBeInViewport();
  await expect(jump).toBeHidden();
});

test('the wheel moves the rows by exactly its distance, while they load and all the way to the start', async ({
  openPage,
}) => {
  const { page } = await openPage({ messages: chatOf(240, (row) => `Row ${row}.`), height: 1000 });
  await page.mouse.move(200, 300);
  for (let [row] = await rowsInView(page); row > 14; [row] = await rowsInView(page)) {
    const top = await topOf(rowAt(page, row));
    await page.mouse.wheel(0, -700);
    await expect.poll(async () => (await layoutOf(page))?.[row], { intervals: [20] }).toBeCloseTo(top + 700, 0);
  }
  await page.mouse.wheel(0, -1400);
  await expect.poll(() => layoutOf(page)).toMatchObject({ 0: 8 });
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
    const highlighted = () =>
      page.evaluate(() =>
        [...(CSS.highlights.get('find-current') ?? [])].map((range) => {
          const { top, bottom } = (range as Range).getBoundingClientRect();
          return { text: String(range), isInView: top > 0 && bottom < 700 };
        }),
      );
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

test('Tab walks one message’s controls and leaves the feed', async ({ openPage }) => {
  const { page, messageBox } = await openPage({ messages: chatOf(10) });
  await expect(rowAt(page, 9)).toBeVisible();
  await messageBox.press('Shift+Tab');
  await expectFocusOn(rowAt(page, 9));
  await page.keyboard.press('PageUp');
  for (const name of ['Copy your message', 'Edit', 'Fork']) {
    await page.keyboard.press('Tab');
    await expectFocusOn(button(rowAt(page, 8), name));
    await expect(button(rowAt(page, 8), name)).toHaveCSS('opacity', '1');
  }
  await page.keyboard.press('Tab');
  await expect(messageBox).toBeFocused();
});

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

test('nothing overflows sideways at 150 pixels', async ({ openPage }) => {
  const wide = `${'wide'.repeat(30)}\n\n\`\`\`\n${'wide '.repeat(30)}\n\`\`\``;
  const { page } = await openPage({ messages: chatOf(2, () => wide), width: 150, height: 400 });
  await rowAt(page, 1).press('Control+Home');
  await button(page, 'Edit').click();
  await page.keyboard.press('Control+F');
  await page.getByRole('textbox', { name: 'Find' }).fill('wide');
  await expect(page.getByRole('search')).toContainText('of 120');
  const overflowing = await page
    .locator('#transcript, .find-bar, article')
    .evaluateAll((all) => all.filter((each) => each.scrollWidth > each.clientWidth).map((each) => each.className));
  expect(overflowing).toEqual([]);
});
