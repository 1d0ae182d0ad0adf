import { expect, test } from '../standalone';
import {
  button,
  chatOf,
  chatWithLongReply,
  expectFocusOn,
  expectFormatted,
  layoutOf,
  nextFrames,
  paragraphs,
  rowAt,
  rowsInView,
  topOf,
} from './support/chat';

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

test('scrolling up into a long reply keeps the distance from its end while it is formatted', async ({ openPage }) => {
  const { page } = await openPage({ messages: chatWithLongReply(80, 59) });
  await rowsInView(page);
  await expect(rowAt(page, 59)).not.toBeAttached();
  // With this row focused, its neighbours stay mounted as a mark to measure by.
  await rowAt(page, 79).focus();
  const top = await topOf(rowAt(page, 79));
  await page.mouse.move(200, 300);
  for (let count = 1; count <= 8; count++) {
    await page.mouse.wheel(0, -200);
    await nextFrames(page);
  }
  await expectFormatted(rowAt(page, 59));
  await nextFrames(page);
  expect(await rowsInView(page)).toEqual([59]);
  expect(Math.abs((await topOf(rowAt(page, 79))) - top - 1600)).toBeLessThan(20);
});

for (const [name, text] of [
  ['many blocks', paragraphs('A sentence that is long enough to wrap at one of the widths, number', 120)],
  ['one block', Array.from({ length: 120 }, (_, index) => `Some words that lead to *number ${index}.*`).join(' ')],
]) {
  test(`another width keeps the place in a reply of ${name}`, async ({ openPage }) => {
    const { page } = await openPage({ messages: chatOf(2, (row) => (row ? text : undefined)), height: 400 });
    await expectFormatted(rowAt(page, 1));
    await nextFrames(page);
    const mark = page.getByRole('feed').getByText('number 80.');
    await page.mouse.move(200, 100);
    await page.mouse.wheel(0, (await topOf(mark)) - 20);
    await expect.poll(() => topOf(mark)).toBeCloseTo(20, -1);
    for (const width of [620, 300]) {
      await page.setViewportSize({ width, height: 400 });
      await nextFrames(page);
      expect(Math.abs((await topOf(mark)) - 20)).toBeLessThan(50);
    }
  });
}

test('a long reply that keeps the focus far above is not drawn over the rows in view', async ({ openPage }) => {
  const { page, messageBox } = await openPage({ messages: chatWithLongReply(260, 99) });
  await rowsInView(page);
  await messageBox.press('Shift+Tab');
  await expectFocusOn(rowAt(page, 259));
  await page.keyboard.press('Alt+PageUp');
  const block = rowAt(page, 99).locator('pre').last();
  await expectFocusOn(block);
  const rowUnderPointer = () =>
    page.evaluate(() => document.elementsFromPoint(200, 300).flatMap((each) => each.ariaPosInSet ?? []));

  await page.mouse.move(200, 300);
  while (!(Number((await rowUnderPointer())[0]) > 210)) {
    await page.mouse.wheel(0, 600);
    await nextFrames(page);
    expect((await rowUnderPointer()).length).toBeLessThan(2);
  }
  await expect(block).toBeFocused();
  await page.keyboard.press('Alt+PageUp');
  await expectFocusOn(rowAt(page, 99).locator('pre').nth(1));
});

test('a finger drags the rows by its distance, and stops and resumes following', async ({ openPage }) => {
  const { page } = await openPage({ messages: chatOf(1000) });
  const [row] = await rowsInView(page);
  const top = await topOf(rowAt(page, row));
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Emulation.setTouchEmulationEnabled', { enabled: true });
  async function drag(from: number, to: number): Promise<void> {
    await devtools.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [{ x: 100, y: from }] });
    // It rests at the end, so that there is no fling.
    for (const share of [0.2, 0.4, 0.6, 0.8, 1, 1, 1]) {
      const touchPoints = [{ x: 100, y: from + share * (to - from) }];
      await devtools.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints });
      await nextFrames(page);
    }
    await devtools.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  }

  await drag(100, 600);
  await expect(button(page, 'Jump to latest')).toBeVisible();
  // The browser takes the first pixels to tell a drag from a tap.
  await expect.poll(async () => (await layoutOf(page))?.[row]).toBeCloseTo(top + 500, -2);
  await drag(650, 20);
  await expect(rowAt(page, 999)).toBeInViewport();
  await expect(button(page, 'Jump to latest')).toBeHidden();
});
