import type { PlaywrightTestConfig } from '@playwright/test';
import { followLazyImports } from './lazy-imports';

followLazyImports();

export type Host = 'node' | 'web';

/** What every suite that runs in VS Code shares. A test runs on each extension host, unless it is tagged `@webview` or `@node`. */
export const baseConfig: PlaywrightTestConfig<object, { host: Host }> = {
  workers: 1,
  retries: 0,
  forbidOnly: Boolean(process.env.CI),
  timeout: 90_000,
  expect: { timeout: 15_000 },
  // Node loads these ES modules itself; Playwright would turn them into CommonJS.
  build: { external: ['**/scripts/**/*.mjs'] },
  reporter: 'list',
  use: {
    viewport: { width: 1400, height: 900 },
    permissions: ['clipboard-read', 'clipboard-write'],
    actionTimeout: 20_000,
  },
  projects: [
    { name: 'node', use: { host: 'node' } },
    { name: 'web', use: { host: 'web' }, grepInvert: /@webview|@node/ },
  ],
};
