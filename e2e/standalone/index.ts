import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import type { Locator, Page } from '@playwright/test';
import type { Environment } from '../../shared/chats';
import type { NewEvent } from '../../shared/events';
import { seedChat, workloadEvents } from '../bench/workload/seed';
import { expect, test as base } from '../harness';
import { startModelServer, type ModelServer } from '../servers/model-server';
import { createHost, type Host } from './host';
import { serveSite, type Site } from './site';

export { expect };

export const UI_FOLDER: string = resolve(process.env.OUTRIGGER_UI ?? 'dist/ui');

export interface PageOptions {
  /** A count of workload messages, or the chat's events. Over 100 messages, a checkpoint near the end adds one row. */
  messages?: number | NewEvent[];
  /** Fills the storage folder in place of `messages`, and returns the id of the chat to show. */
  seed?(root: string): Promise<string>;
  /** Of a model server to use in place of `server`. */
  origin?: string;
  environment?: Partial<Environment>;
  width?: number;
  height?: number;
}

export interface ChatPage {
  page: Page;
  server: ModelServer;
  chatId: string;
  host: Host;
  site: Site;
  /** The storage folder. */
  root: string;
  messageBox: Locator;
  close(): Promise<void>;
}

/** `openPage` shows the production UI on a page of its own. Its host is the real core, in this process. */
export const test = base.extend<{ openPage(options?: PageOptions): Promise<ChatPage> }>({
  openPage: async ({ page }, provide) => {
    const opened: ChatPage[] = [];
    await provide(async (options) => {
      const chatPage = await prepareChatPage(page, options);
      opened.push(chatPage);
      await page.goto(chatPage.site.url);
      await expect(chatPage.messageBox).toBeVisible();
      // The usage bar comes last and shortens the view, which would move what a test measures or scrolls to.
      if (hasTurns(options)) await expect(page.getByRole('button', { name: /^Usage of the last turn/ })).toBeVisible();
      return chatPage;
    });
    for (const chatPage of opened) await chatPage.close();
  },
});

function hasTurns({ messages = 0 }: PageOptions = {}): boolean {
  return Array.isArray(messages) ? messages.some(({ type }) => type === 'turn-started') : messages > 0;
}

/** Everything short of going to `site.url`. */
export async function prepareChatPage(page: Page, options: PageOptions = {}): Promise<ChatPage> {
  const { messages = 0, seed, environment, width = 420, height = 800 } = options;
  const root = await mkdtemp(join(tmpdir(), 'outrigger-page-'));
  const chatId = await (seed?.(root) ?? seedChat(root, Array.isArray(messages) ? messages : workloadEvents(messages)));
  const server = await startModelServer();
  const site = await serveSite(UI_FOLDER, (message) => void host.receive(message));
  const host = createHost({ root, origin: options.origin ?? server.origin, environment, post: site.post });
  await page.setViewportSize({ width, height });

  async function close(): Promise<void> {
    await site.close();
    for (const { id } of await host.chats.list()) {
      const chat = await host.chats.get(id);
      chat.stop();
      await chat.settled();
    }
    await server.close();
    await rm(root, { recursive: true, force: true, maxRetries: 5 });
  }
  const messageBox = page.getByRole('textbox', { name: 'Message', exact: true });
  return { page, server, chatId, host, site, root, messageBox, close };
}
