import { existsSync } from 'node:fs';
import { chromium } from 'playwright-core';

/** Where no browser is installed, `npm test` gets Playwright's, which the product does not look for. */
export const testBrowser = () => (existsSync(chromium.executablePath()) ? chromium.executablePath() : '');

export const hostWith = (servedPorts: Set<number>) => ({
  workspace: { folders: () => [] },
  servedPorts,
  executablePath: testBrowser,
});
