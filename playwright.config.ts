import { defineConfig } from '@playwright/test';
import { baseConfig } from './e2e/harness/config';

export default defineConfig(baseConfig, {
  testDir: 'e2e/specs',
  // A window often waits for its server, its host or a timer.
  workers: 2,
  use: { isLean: true },
  projects: [{ name: 'page', testDir: 'e2e/pages' }],
});
