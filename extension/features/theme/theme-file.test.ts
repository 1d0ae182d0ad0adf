import { posix } from 'node:path';
import { expect, test } from 'vitest';
import { readTokenRules } from './theme-file';

const read = (files: Record<string, string>) =>
  readTokenRules(
    './themes/a.json',
    async (path) => files[posix.normalize(path)] ?? Promise.reject(new Error('Missing')),
  );

test('included rules come first, and comments and malformed rules are passed over', async () => {
  const rules = await read({
    'themes/a.json': `{ // Mine
      "include": "../base/b.json",
      "tokenColors": [{ "scope": "string" }, { "name": "x", "scope": ["comment"], "settings": { "foreground": "#111" } },] }`,
    'base/b.json': '{ "include": "./c.json" }',
    'base/c.json': '{ "tokenColors": [{ "scope": "keyword", "settings": { "fontStyle": "bold" } }] }',
  });
  expect(rules).toEqual([
    { scope: 'keyword', settings: { fontStyle: 'bold' } },
    { scope: ['comment'], settings: { foreground: '#111' } },
  ]);
});

test.each([
  ['{ "include": "a.json" }', /too deeply/],
  ['{ "include": "gone.json" }', /Missing/],
  ['{ "tokenColors": "./old.tmTheme" }', /tokenColors/],
])('%s is refused', async (text, cause) => {
  await expect(read({ 'themes/a.json': text })).rejects.toThrow(cause);
});
