import { expect, it } from 'vitest';
import { parseApiUrl } from '../../../core/github';
import { parseSource } from './source';

const api = new URL('https://api.github.com');
const commit = 'ab'.repeat(20);

it.each([
  [{ repository: ' ada/tools ', commit: commit.toUpperCase() }, '.'],
  [{ repository: 'ada/tools.git', commit, subpath: './skills/a/' }, 'skills/a'],
  [{ repository: 'https://github.com/ada/tools.git', commit, subpath: '/' }, '.'],
  [{ repository: `https://github.com/ada/tools/tree/${commit}/my%20skills/a?tab=x#top`, commit: '' }, 'my skills/a'],
  [{ repository: `github.com/ada/tools/blob/${commit}/a/SKILL.md` }, 'a'],
  [{ repository: `https://www.github.com/ada/tools/commit/${commit}` }, '.'],
  [{ repository: 'https://github.com/ada/tools/tree/main/a', commit }, 'a'],
])('reads %j', (input, subpath) => {
  expect(parseSource(input, api)).toEqual({ repository: 'ada/tools', commit, subpath });
});

it.each([
  [{ commit: 'main' }, 'full SHA'],
  [{ commit: commit.slice(1) }, 'full SHA'],
  [{ commit: `${commit}0` }, 'full SHA'],
  [{ repository: 'https://github.com/ada/tools/tree/main/a', commit: '' }, 'full SHA'],
  [{ repository: 'tools' }, 'owner/name'],
  [{ repository: 'ada/..' }, 'owner/name'],
  [{ repository: 'ada/tools/../../users' }, 'owner/name'],
  [{ repository: 'ada/tools?x=' }, 'owner/name'],
  [{ repository: 'https://github.com/ada/%zz' }, 'owner/name'],
  [{ repository: 'https://github.com/ada/tools/issues/1' }, 'owner/name'],
  [{ repository: 'https://git.example/ada/tools' }, 'not from git.example'],
  [{ subpath: '../a' }, 'not a safe path'],
  [{ subpath: 'a//b' }, 'not a safe path'],
  [{ subpath: 'a\\b' }, 'not a safe path'],
])('refuses %j', (input, cause) => {
  expect(() => parseSource({ repository: 'ada/tools', commit, ...input }, api)).toThrow(cause);
});

it('takes the address of a page on an Enterprise server', () => {
  const enterprise = parseApiUrl('https://git.example/api/v3/');
  expect(parseSource({ repository: `https://git.example/ada/tools/tree/${commit}` }, enterprise).commit).toBe(commit);
});

it.each(['', 'api.github.com', 'file:///tmp', 'https://ada:secret@git.example'])(
  'refuses the API address "%s"',
  (url) => {
    expect(() => parseApiUrl(url)).toThrow(/^The setting outrigger\.github\.apiUrl must/);
  },
);
