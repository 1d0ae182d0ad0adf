import { vi } from 'vitest';

/** No test is timed: this only ends one that would hang, so it is far above what a busy machine needs. */
export const PATIENCE_MS: number = 30_000;

const options = { timeout: PATIENCE_MS, interval: 5 };

/** Resolves once `check` stops throwing. */
export const eventually: typeof vi.waitFor = (check) => vi.waitFor(check, options);

/** Resolves once `check` gives a truthy value. */
export const until: typeof vi.waitUntil = (check) => vi.waitUntil(check, options);
