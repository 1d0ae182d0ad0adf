import { defineConfig } from '@playwright/test';
import whole from '../playwright.config';

/**
 * What `npm test` runs: every test, but most on one host. That is the Web Worker host, whose adapters the unit tests do
 * not reach.
 */
export default defineConfig(whole, {
  testDir: 'specs',
  outputDir: '../test-results',
  projects: [
    { name: 'node', grep: /@both|@node|@webview/ },
    { name: 'page', testDir: 'pages' },
  ],
});
