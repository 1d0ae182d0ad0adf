import { expect, test } from 'vitest';
import { createScratch } from '../testing/scratch';
import { matchesLockFile } from './dependencies.mjs';

const lockFile = JSON.stringify({
  packages: {
    '': { version: '0.1.0' },
    'node_modules/a': { version: '2.0.0' },
    'node_modules/other-platform': { version: '1.0.0', optional: true },
  },
});

test.each([
  ['the locked version', { 'node_modules/a': { version: '2.0.0' } }, true],
  ['another version', { 'node_modules/a': { version: '1.0.0' } }, false],
  ['a package missing', {}, false],
])('node_modules with %s', async (_name, packages, matches) => {
  const folder = await createScratch({
    'package-lock.json': lockFile,
    'node_modules/.package-lock.json': JSON.stringify({ packages }),
  });
  expect(matchesLockFile(folder)).toBe(matches);
});

test('a fresh clone needs an install', async () => {
  expect(matchesLockFile(await createScratch({ 'package-lock.json': lockFile }))).toBe(false);
});
