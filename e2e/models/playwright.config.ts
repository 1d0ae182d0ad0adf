import { defineConfig } from '@playwright/test';
import { baseConfig } from '../harness/config';

export default defineConfig(baseConfig, { testDir: '.', outputDir: '../../test-results/models', timeout: 600_000 });
