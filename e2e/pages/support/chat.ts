import type { Locator, Page } from '@playwright/test';
import type { NewEvent } from '../../../shared/events';
import { answer } from '../../bench/workload/workload';
import { expect } from '../../standalone';

export const paragraphs = (name: string, count = 60): string =>
  Array.from({ length: count }, (_, index) => `${name} ${index}.`).join('\n\n');

/** Questions at even rows and answers at odd ones, of uneven heights. `texts` replaces some. */
export function chatOf(rows: number, texts: (row: number) => string | undefined = () => undefined): NewEvent[] {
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

export const rowAt = (page: Page, row: number): Locator => page.locator(`article[aria-posinset="${row + 1}"]`);
export const button = (within: Page | Locator, name: string): Locator =>
  within.getByRole('button', { name, exact: true });
export const topOf = async (element: Locator): Promise<number> => (await element.boundingBox())!.y;

export async function send(page: Page, text: string): Promise<void> {
  await page.getByRole('textbox', { name: 'Message', exact: true }).fill(text);
  await page.keyboard.press('Enter');
}

export async function expectFocusOn(element: Locator): Promise<void> {
  await expect(element).toBeFocused();
  await expect(element).toBeInViewport();
}

/** The top of each row in view, by its index. Undefined while rows are missing, overlap or leave a gap. */
export function layoutOf(page: Page): Promise<Record<number, number> | undefined> {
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

export async function rowsInView(page: Page): Promise<number[]> {
  let layout: Record<number, number> | undefined;
  await expect.poll(async () => (layout = await layoutOf(page))).toBeDefined();
  return Object.keys(layout!).map(Number);
}

/** A chat whose row `at` is the standard answer, which takes many tasks to format. */
export function chatWithLongReply(rows: number, at: number): NewEvent[] {
  return chatOf(rows, (row) => (row === at ? answer() : `Row ${row}.`));
}

export async function expectFormatted(article: Locator): Promise<void> {
  await expect(article.locator('.markdown:not([aria-busy])')).toBeAttached();
}

/** Resolves once the page has drawn what it was doing, and laid out the rows for it. */
export async function nextFrames(page: Page): Promise<void> {
  await page.evaluate(async () => {
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
  });
}

/** The current match of the find bar. */
export function highlightOf(page: Page): Promise<{ text: string; isInView: boolean }[]> {
  return page.evaluate(() =>
    [...(CSS.highlights.get('find-current') ?? [])].map((range) => {
      const { top, bottom } = (range as Range).getBoundingClientRect();
      return { text: String(range), isInView: top > 0 && bottom < 700 };
    }),
  );
}
