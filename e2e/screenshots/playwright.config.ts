import { defineConfig } from '@playwright/test';
import { baseConfig } from '../harness/config';

export default defineConfig(baseConfig, {
  testDir: '.',
  outputDir: '../../test-results/screenshots',
  use: { viewport: { width: 1280, height: 960 } },
});
