import { defineConfig } from 'vitest/config';

export default defineConfig({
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
