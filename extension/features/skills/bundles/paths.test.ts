import { posix, win32 } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isSafePath } from './paths';

test.each([
  ['POSIX', posix],
  ['Windows', win32],
])('on %s a safe path leads down from its bundle, by the names that it shows', (_, system) => {
  const paths = fc.string({ unit: fc.constantFrom(...'aaa///. \\:\0', '..', 'c:', '.git'), maxLength: 6 });
  const root = system.resolve('/bundle');
  const property = fc.property(paths.filter(isSafePath), (path) => {
    expect(system.resolve(root, path).split(system.sep)).toEqual([...root.split(system.sep), ...path.split('/')]);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
