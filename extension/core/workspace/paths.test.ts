import { posix, win32 } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { locate, parsePath } from './paths';

const REFUSAL = /outside the workspace|control character|half of a character|folder's number|not a valid file name/;
const NAMES = [
  '..',
  '..',
  '.',
  '',
  'a',
  'app',
  'app2',
  'w',
  '~',
  '0:',
  '0:a',
  '1:',
  'c:',
  'C:a',
  'file:',
  'NUL',
  '.. ',
];
const ODD_NAMES = ['%2e%2e', '%2F', '%', 'a#b?', 'é😀', '\0', '\uD83D', '．．'];

const spellings = fc
  .tuple(
    fc.constantFrom(
      '',
      '',
      '',
      './',
      '/',
      '0:',
      '1:',
      '/w/app/',
      'C:\\w\\app\\',
      'file:///w/app/',
      '\\\\host\\w\\app\\',
    ),
    fc.array(fc.constantFrom(...NAMES, ...NAMES, ...ODD_NAMES), { maxLength: 4 }),
    fc.constantFrom('/', '\\'),
  )
  .map(([start, names, separator]) => start + names.join(separator));

function workspaceOf(...uris: string[]) {
  return {
    folders: () => uris.map((uri) => ({ name: 'app', uri })),
    join: (uri: string, segments: string[]) => [uri, ...segments.map(encodeURIComponent)].join('/'),
  };
}

describe.each([
  ['one folder', posix, ['file:///w/app']],
  ['two folders', posix, ['file:///w/app', 'file:///w/app2']],
  ['a drive', win32, ['file:///c%3A/w/app']],
  ['a share', win32, ['file://host/w/app']],
  ['a virtual folder', posix, ['vscode-vfs://github/w/app']],
])('in %s', (_, system, uris) => {
  const workspace = workspaceOf(...uris);

  function placeOf(spelled: string) {
    try {
      return parsePath(workspace, spelled);
    } catch (error) {
      if (!REFUSAL.test(error.message)) throw error;
      return fc.pre(false);
    }
  }

  it('a path is refused with its cause, or leads down from its folder by plain names', () => {
    const property = fc.property(spellings, (spelled) => {
      const place = placeOf(spelled);
      const root = system.resolve('/root');
      expect(system.resolve(root, ...place.segments)).toBe([root, ...place.segments].join(system.sep));
      expect(locate(workspace, place.uri)).toEqual(place);
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });

  it('the path that a tool reports leads to the same place again', () => {
    const property = fc.property(spellings, (spelled) => {
      const place = placeOf(spelled);
      expect(parsePath(workspace, place.path)).toEqual(place);
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });
});

it.each([
  ['/home/user/app/lib/a.ts', ['file:///w/app'], 'lib/a.ts'],
  ['C:\\app\\a.ts', ['file:///w/app', 'file:///v/app'], '0:a.ts'],
  ['/app', ['file:///w/app'], '.'],
  ['/etc/hosts', ['file:///w/app'], '.'],
])('refuses the made-up path %s, and gives the one that was likely meant', (path, folders, meant) => {
  expect(() => parsePath(workspaceOf(...folders), path)).toThrow(`Use a relative path, such as "${meant}".`);
});
