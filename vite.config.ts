// CommonJS, like the package: the Web Worker host loads only a CommonJS `.js` file.
const { defineConfig } = require('vitest/config');
const { bundles } = require('./scripts/build/bundles.mts');

module.exports = defineConfig({
  ...bundles,
  test: {
    projects: [
      { test: { name: 'host', include: ['{shared,extension,scripts,e2e}/**/*.test.ts'] } },
      {
        test: {
          name: 'ui',
          include: ['ui/**/*.test.{ts,tsx}'],
          environment: 'jsdom',
          setupFiles: ['ui/testing/setup.ts'],
        },
      },
    ],
  },
});
