// CommonJS, like the package: the Web Worker host loads only a CommonJS `.js` file.
const { availableParallelism } = require('node:os');
const { defineConfig } = require('vitest/config');
const { bundles } = require('./scripts/build/bundles.mts');
const { hostTests } = require('./scripts/build/host-tests.mts');

// No test is timed. These only end one that hangs, so they are far above what a busy machine needs.
const patience = { testTimeout: 120_000, hookTimeout: 120_000, expect: { poll: { timeout: 30_000 } } };
// npm exports this repository's .npmrc, which is not meant for the real npm that tests run.
const host = { ...patience, env: { npm_config_ignore_scripts: '' } };
const { alone, sharing } = hostTests(__dirname);

module.exports = defineConfig({
  ...bundles,
  test: {
    // More than there are cores, since many tests wait for a process or a server.
    maxWorkers: availableParallelism() + 1,
    projects: [
      { test: { ...host, name: 'host', include: sharing, isolate: false } },
      { test: { ...host, name: 'host-alone', include: alone } },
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
