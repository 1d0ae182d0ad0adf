import { setTimeout as pause } from 'node:timers/promises';
import type { Page } from '@playwright/test';
import { LARGE_CHANGES, proposingTool } from '../pages/support/proposal';
import { repeat, report, reportLongest } from './support/figures';
import { expect, load, test } from './support/fixtures';
import { timeMainThread } from './support/trace';

/** From the click on Review to the frame after the first line is drawn. */
function timeOpening(page: Page): Promise<number> {
  return page.getByRole('button', { name: 'Review', exact: true }).evaluate(async (review: HTMLElement) => {
    const start = performance.now();
    review.click();
    while (!document.querySelector('.review-line')) await new Promise(requestAnimationFrame);
    await new Promise(requestAnimationFrame);
    return performance.now() - start;
  });
}

async function scrollDown(page: Page): Promise<void> {
  await page.mouse.move(200, 300);
  for (const pixels of [300, 5000]) {
    for (let turn = 0; turn < 40; turn++) {
      await page.mouse.wheel(0, pixels);
      await pause(16);
    }
  }
}

for (const [name, files] of Object.entries(LARGE_CHANGES)) {
  test(`reviewing 20,000 lines in ${name}`, async ({ withChat }) => {
    const runs = await repeat(() =>
      withChat(10, async ({ page, site, host, chatId }) => {
        await load(page, site.url);
        await (await host.chats.get(chatId)).callByHand(proposingTool(files()), {});
        const opening = await timeOpening(page);
        const scrolling = await timeMainThread(page, () => scrollDown(page));
        expect(await page.getByRole('tree').evaluate((tree) => tree.scrollTop)).toBeGreaterThan(100_000);
        return { opening, scrolling };
      }),
    );
    const values = runs.map(({ opening }) => opening);
    report({ measure: `Opening a review of 20,000 lines in ${name}`, unit: 'ms', values });
    reportLongest(
      `scrolling a review of ${name}`,
      runs.map(({ scrolling }) => scrolling),
    );
  });
}
