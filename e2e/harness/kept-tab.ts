import type { Browser, Page } from '@playwright/test';

/** All that a window can store but its service worker, which holds no state and only serves webviews their files. */
const STORES = 'cookies,local_storage,indexeddb,cache_storage,file_systems';

/**
 * One tab for all of a worker's tests. Its process keeps VS Code's scripts compiled, which halves the cost of a window.
 * A failed test ends its worker, so what it leaves behind reaches no other.
 */
export class KeptTab {
  private page: Page | undefined;

  constructor(private readonly browser: Browser) {}

  /** Lends the tab, and then forgets all that was stored in it or done to it. */
  async lend(serverUrl: string, borrower: (page: Page) => Promise<void>): Promise<void> {
    const page = (this.page ??= await (await this.browser.newContext()).newPage());
    const context = page.context();
    const viewport = page.viewportSize()!;
    await borrower(page);

    for (const each of [page, context]) {
      await each.unrouteAll({ behavior: 'ignoreErrors' });
      await each.removeAllListeners(undefined, { behavior: 'ignoreErrors' });
    }
    for (const other of context.pages()) if (other !== page) await other.close();
    await page.setViewportSize(viewport);
    await page.mouse.move(0, 0);
    // A page of the same origin keeps the process.
    await page.goto(new URL('healthz', serverUrl).href);
    await page.evaluate(() => sessionStorage.clear());
    const session = await context.newCDPSession(page);
    await session.send('Storage.clearDataForOrigin', { origin: new URL(serverUrl).origin, storageTypes: STORES });
    await session.detach();
  }
}
