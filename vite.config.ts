// CommonJS, like the package: the Web Worker host loads only a CommonJS `.js` file.
const { availableParallelism } = require('node:os');
const { defineConfig } = require('vitest/config');
const { bundles } = require('./scripts/build/bundles.mts');

// No test is timed. These only end one that hangs, so they are far above what a busy machine needs.
const patience = { testTimeout: 120_000, hookTimeout: 120_000, expect: { poll: { timeout: 30_000 } } };

module.exports = defineConfig({
  ...bundles,
  test: {
    // More than there are cores, since many tests wait for a process or a server.
    maxWorkers: availableParallelism() + 1,
    projects: [
      {
        test: {
          ...patience,
          name: 'host',
          include: ['{shared,extension,scripts,e2e}/**/*.test.ts'],
          // npm exports this repository's .npmrc, which is not meant for the real npm that tests run.
          env: { npm_config_ignore_scripts: '' },
        },
      },
      {
        test: {
          ...patience,
          name: 'ui',
          include: ['ui/**/*.test.{ts,tsx}'],
          environment: 'jsdom',
          setupFiles: ['ui/testing/setup.ts'],
        },
      },
    ],
  },
});
