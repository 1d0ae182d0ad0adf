import { expect, test } from 'vitest';
import { shellWordOf } from './package-spec';

test.each(['zod', 'JSONStream', 'lodash.get', '@types/node', '@a/b@next', 'zod@4.1.0-beta.1+x', '3d-view@1.x'])(
  '%s is taken as it is',
  (spec) => {
    expect(shellWordOf(spec)).toBe(spec);
  },
);

test('a range is quoted, so that no shell reads its sign', () => {
  expect(['zod@^4', '@a/b@~1.2'].map(shellWordOf)).toEqual(['"zod@^4"', '"@a/b@~1.2"']);
});

test.each([
  ['is a flag', ['-g', '--registry=x']],
  ['is a path', ['.', '../a', '/a', '~/a', 'C:\\a', 'file:a', 'a@file:../b', 'a@..', 'a@workspace:*', 'link:a']],
  ['is a URL', ['https://example.com/a.tgz', 'a@https://example.com/a']],
  ['is a Git source', ['user/repo', 'github:user/repo', 'git+ssh://example.com/a', 'git@example.com:a/b']],
  ['is an alias', ['a@npm:b']],
  ['is an archive', ['a.tgz', 'a@b.tar.gz', 'a.tar@1', 'a.tar-gz']],
  [
    'is not a package name',
    [
      '',
      'a b',
      'a;b',
      'a&b',
      '$(a)',
      '`a`',
      '%A%',
      'a\n',
      'a@',
      'a@*',
      'a@>1',
      'a@"1',
      'a@u/r',
      '@a',
      'ä',
      'a'.repeat(215),
    ],
  ],
])('refuses what %s', (fault, specs) => {
  for (const spec of specs) expect(() => shellWordOf(spec)).toThrow(` ${fault}, so nothing was installed.`);
});
