import { defineConfig } from '@playwright/test';
import whole from '../playwright.config';

/**
 * What `npm test` has time for: the tests that are not tagged `@extra`, and most on one host. That is the Web Worker host,
 * whose adapters the unit tests do not reach.
 */
export default defineConfig(whole, {
  testDir: 'specs',
  outputDir: '../test-results',
  projects: [
    { name: 'node', grep: /@both|@node|@webview/, grepInvert: /@web\b|@extra/ },
    { name: 'web', grepInvert: /@webview|@node|@extra/ },
    { name: 'page', testDir: 'pages' },
  ],
});
