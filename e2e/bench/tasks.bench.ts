import { setTimeout as pause } from 'node:timers/promises';
import type { Page } from '@playwright/test';
import type { NewEvent } from '../../shared/events';
import { repeat, reportLongest } from './support/figures';
import { expect, load, test } from './support/fixtures';
import { pace } from './support/model';
import { ask, replyThrough } from './support/streaming';
import { timeMainThread } from './support/trace';
import { HEAVY_BLOCKS } from './workload/heavy-blocks';
import { workloadEvents } from './workload/seed';
import { answer, END_MARK } from './workload/workload';

const FAST = 10;

async function scrollUp(page: Page, turns: number, pixels: number): Promise<void> {
  await page.mouse.move(200, 300);
  for (let turn = 0; turn < turns; turn++) {
    await page.mouse.wheel(0, -pixels);
    await pause(16);
  }
}

async function expectFormatted(page: Page): Promise<void> {
  await page.waitForFunction(() => !document.querySelector('[aria-busy="true"]'), undefined, { polling: 100 });
}

/** The workload's turn that ends with this reply, and then `after` more messages. */
function chatWith(reply: string, after: number): NewEvent[] {
  return [...workloadEvents(4 + after)].map((event) =>
    event.type === 'reply-text' && event.row === 3 ? { ...event, text: reply } : event,
  );
}

test('typing and scrolling in a long chat', async ({ withChat, model }) => {
  const runs = await repeat(() =>
    withChat(100_000, async (chat) => {
      const { page, site } = chat;
      await load(page, site.url);
      const send = replyThrough(await ask(chat, model));
      const typing = await timeMainThread(page, () =>
        Promise.all([
          pace(answer().slice(0, 8000), (piece, left) => send(piece, left === 0)),
          page.keyboard.type('Why is the second build so fast?', { delay: 60 }),
        ]),
      );
      const scrolling = await timeMainThread(page, () => scrollUp(page, 40, 300));
      await expect(page.getByRole('button', { name: 'Jump to latest' })).toBeVisible();
      return [typing, scrolling] as const;
    }),
  );
  reportLongest(
    'typing during a stream',
    runs.map(([typing]) => typing),
  );
  reportLongest(
    'scrolling',
    runs.map(([, scrolling]) => scrolling),
  );
});

test('scrolling to a long reply', async ({ withChat }) => {
  const reply = `${answer()}\n\n${answer()}`.slice(0, 32_000);
  const runs = await repeat(() =>
    withChat(chatWith(reply, 20), async ({ page, site }) => {
      await load(page, site.url);
      const time = await timeMainThread(page, async () => {
        while ((await page.locator('article[aria-posinset="4"]').count()) === 0) await scrollUp(page, 3, 300);
        await scrollUp(page, 10, 300);
        await expectFormatted(page);
      });
      await expect(page.getByText(END_MARK).last()).toBeAttached();
      return time;
    }),
  );
  reportLongest('scrolling a 32,000-character reply into view', runs);
});

test('blocks that never end', async ({ withChat, model }) => {
  const runs = await repeat(() =>
    withChat(10, async (chat) => {
      await load(chat.page, chat.site.url);
      const send = replyThrough(await ask(chat, model));
      return timeMainThread(chat.page, async () => {
        await pace(Object.values(HEAVY_BLOCKS).join('\n\n'), (piece, left) => send(piece, left === 0), FAST);
        await expectFormatted(chat.page);
      });
    }),
  );
  reportLongest('a model loops in one block', runs);
});
