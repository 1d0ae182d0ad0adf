import { cp, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { expect, prepareChatPage, test as base, type ChatPage, type PageOptions } from '../../standalone';
import { seedChat, workloadEvents } from '../workload/seed';
import { startModel, type Model } from './model';

export { expect };

/** Copies a chat of this many workload messages into a storage folder, and returns its id. */
type CopyChat = (messages: number, root: string) => Promise<string>;

/** Gives `act` a chat in a new browser context, so that nothing is cached or compiled. It is not yet loaded. */
type WithChat = <Result>(chat: PageOptions['messages'], act: (chat: ChatPage) => Promise<Result>) => Promise<Result>;

export const test = base.extend<{ model: Model; withChat: WithChat }, { copyChat: CopyChat }>({
  copyChat: [
    // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
    async ({}, provide) => {
      const folder = await mkdtemp(join(tmpdir(), 'outrigger-seeds-'));
      const ids = new Map<number, string>();
      await provide(async (messages, root) => {
        const original = join(folder, String(messages));
        if (!ids.has(messages)) ids.set(messages, await seedChat(original, workloadEvents(messages)));
        await cp(original, root, { recursive: true });
        return ids.get(messages)!;
      });
      await rm(folder, { recursive: true });
    },
    { scope: 'worker' },
  ],

  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
  model: async ({}, provide) => {
    const model = await startModel();
    await provide(model);
    model.close();
  },

  withChat: async ({ browser, copyChat, model }, provide) => {
    await provide(async (messages, act) => {
      const page = await browser.newPage();
      const content =
        typeof messages === 'number' ? { seed: (root: string) => copyChat(messages, root) } : { messages };
      const chat = await prepareChatPage(page, { ...content, origin: model.origin });
      try {
        return await act(chat);
      } finally {
        await page.close();
        await chat.close();
      }
    });
  },
});

/** Goes to a page that shows some code, and waits until that is highlighted. */
export async function load(page: Page, url: string): Promise<void> {
  await page.goto(url);
  await expect(page.locator('pre').last().locator('span[style*="#"], span[style*="rgb"]').first()).toBeAttached();
}
