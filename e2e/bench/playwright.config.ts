import { defineConfig } from '@playwright/test';
import { baseConfig } from '../harness/config';

export default defineConfig({
  ...baseConfig,
  timeout: 600_000,
  outputDir: '../../test-results/bench',
  reporter: [['list'], ['./support/reporter.ts']],
  projects: [
    { name: 'node', use: { host: 'node' }, testMatch: '*.bench.ts' },
    { name: 'web', use: { host: 'web' }, testMatch: ['steps.bench.ts', 'python.bench.ts', 'completion.bench.ts'] },
  ],
});
