import type { Page } from 'playwright-core';
import { escapeRegExp } from '../../../shared/literal-text';
import type { PageEvents } from './page-events';

/** A page that keeps a request open is never quiet, and is looked at anyway. */
const QUIET_WITHIN_MS = 3000;
/** For the errors and requests that an action, or an answer, sets off. */
const AFTERMATH_MS = 250;
const LOOK_EVERY_MS = 50;

/** Waits for the page to load, and for the answers to what the action made it ask. */
export async function settle(page: Page, events: PageEvents): Promise<void> {
  const until = performance.now() + QUIET_WITHIN_MS;
  // This holds only after a load: a page that was idle once counts as idle for good.
  await page.waitForLoadState('networkidle', { timeout: QUIET_WITHIN_MS }).catch(() => {});
  let busyAt = performance.now();
  while (performance.now() - busyAt < AFTERMATH_MS) {
    await page.waitForTimeout(LOOK_EVERY_MS);
    if (events.isWaiting && performance.now() < until) busyAt = performance.now();
  }
}

export async function waitForText(page: Page, text: string, milliseconds: number): Promise<void> {
  // A plain string would match in any case.
  const literal = new RegExp(escapeRegExp(text).replace(/\s+/g, '\\s+'));
  const holders = page.getByText(literal).filter({ visible: true });
  const until = performance.now() + milliseconds;
  // A look fails while the page is being replaced.
  while (!(await holders.evaluateAll(anyShows, text).catch(() => false))) {
    if (performance.now() > until) {
      throw new Error(`The text ${JSON.stringify(text)} was not visible within ${milliseconds} ms.`);
    }
    await page.waitForTimeout(LOOK_EVERY_MS);
  }
}

/** Runs in the page. To Playwright, what is transparent is visible, and so is a text with a hidden part. */
function anyShows(holders: Element[], text: string): boolean {
  return holders.some((holder) => {
    for (let each: Element | null = holder; each; each = each.parentElement) {
      if (getComputedStyle(each).opacity === '0') return false;
    }
    if (!(holder instanceof HTMLElement) || !holder.firstElementChild) return true;
    // A style can change the case of what is drawn.
    const [drawn = '', wanted = ''] = [holder.innerText, text].map((each) => each.replace(/\s+/g, '').toUpperCase());
    return drawn.includes(wanted);
  });
}
