import { defineConfig } from 'vitest/config';

export default defineConfig({ test: { include: ['e2e/compatibility/record.ts'], testTimeout: 300_000 } });
