import { defineConfig } from 'vitest/config';

// The parts that run the host's entry point in this process, without VS Code.
export default defineConfig({
  test: {
    include: ['e2e/bench/*.host.ts'],
    testTimeout: 3_600_000,
    fileParallelism: false,
    execArgv: ['--expose-gc'],
    disableConsoleIntercept: true,
  },
});
