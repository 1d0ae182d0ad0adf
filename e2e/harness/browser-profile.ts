import type { BrowserContext, Page } from '@playwright/test';

/** All that a page can store, except the service worker that serves a webview. */
const STORAGE = 'cookies,file_systems,indexeddb,local_storage,cache_storage,storage_buckets';

/**
 * Lends a test the browser profile that its worker keeps, since a new one would fetch and compile all of VS Code again.
 * Returns the function that closes the test's pages and forgets what they stored.
 */
export function lendProfile(profile: BrowserContext): () => Promise<void> {
  // The browser ends with its last page.
  const keeper = profile.pages()[0]!;
  const origins = new Set<string>();
  function noteOrigins(page: Page): void {
    page.on('framenavigated', (frame) => {
      if (frame.url().startsWith('http')) origins.add(new URL(frame.url()).origin);
    });
  }
  profile.on('page', noteOrigins);

  return async () => {
    profile.off('page', noteOrigins);
    for (const page of profile.pages()) if (page !== keeper) await page.close();
    const session = await profile.newCDPSession(keeper);
    for (const origin of origins) await session.send('Storage.clearDataForOrigin', { origin, storageTypes: STORAGE });
    await session.detach();
  };
}
