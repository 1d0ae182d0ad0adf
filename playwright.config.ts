import { defineConfig } from '@playwright/test';
import { baseConfig } from './e2e/harness/config';

export default defineConfig(baseConfig, {
  testDir: 'e2e/specs',
  use: { isLean: true },
  projects: [{ name: 'page', testDir: 'e2e/pages' }],
});
