import type { PlaywrightTestConfig } from '@playwright/test';
import { followLazyImports } from './lazy-imports';

followLazyImports();

export type Host = 'node' | 'web';

export interface WorkerOptions {
  host: Host;
  /** Few built-in extensions, and Chromium's headless shell if there is one. Benchmarks and screenshots keep both whole. */
  isLean: boolean;
}

/** What every suite that runs in VS Code shares. A test runs on each extension host, unless it is tagged `@webview`, `@node` or `@web`. */
export const baseConfig: PlaywrightTestConfig<object, WorkerOptions> = {
  workers: 1,
  retries: 0,
  forbidOnly: Boolean(process.env.CI),
  // No test is timed. A slow machine can take ten seconds to show the chat after a reload.
  timeout: 180_000,
  expect: { timeout: 30_000 },
  // Node loads these ES modules itself; Playwright would turn them into CommonJS.
  build: { external: ['**/scripts/**/*.mjs'] },
  reporter: 'list',
  use: {
    viewport: { width: 1400, height: 900 },
    permissions: ['clipboard-read', 'clipboard-write'],
    actionTimeout: 30_000,
  },
  projects: [
    { name: 'node', use: { host: 'node' }, grepInvert: /@web\b/ },
    { name: 'web', use: { host: 'web' }, grepInvert: /@webview|@node/ },
  ],
};
