import { afterEach, expect, test, vi } from 'vitest';
import { ensureCondaPackage } from './conda.mjs';

afterEach(() => vi.unstubAllEnvs());

test('without an installer, the error says what to install', () => {
  vi.stubEnv('PATH', '');
  const program = { name: 'example', version: '1.2.3', homepage: 'https://example.com/install' };
  expect(() => ensureCondaPackage(program)).toThrow(/example 1\.2\.3 or newer: https:.*\n.*micromamba/);
});
