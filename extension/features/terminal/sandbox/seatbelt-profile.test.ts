import { expect, test } from 'vitest';
import { settle, type Rule } from './rules';
import { seatbeltProfile, type SeatbeltLimits } from './seatbelt-profile';

function linesOf(rules: Rule[], limits: Partial<SeatbeltLimits> = {}) {
  const settled = settle([...rules, { kind: 'write', path: '/w' }]);
  const defaults = { roots: ['/w'], tempFolder: '/t', network: false, closedPorts: [] };
  return seatbeltProfile({ ...defaults, rules: settled, ...limits }).split('\n');
}

test('all is denied first, and only the workspace and plain devices can be written', () => {
  const lines = linesOf([]);
  expect(lines.slice(0, 2)).toEqual(['(version 1)', '(deny default)']);
  expect(lines.filter((line) => /^\(allow.*file-write/.test(line))).toEqual([
    expect.stringContaining('(regex #"^/dev/(null|'),
    '(allow file-read-data file-write* (subpath "/w"))',
  ]);
});

test('a narrower rule comes after the one around it, since the later wins', () => {
  const lines = linesOf([
    { kind: 'write', path: '/caches/own' },
    { kind: 'hide', path: '/w/.git/secret', isFolder: false },
    { kind: 'protect', path: '/w/.git' },
    { kind: 'hide', path: '/caches', isFolder: true },
  ]);
  expect(lines.filter((line) => /subpath "\/(w"|w\/\.git|caches)/.test(line))).toEqual([
    '(allow file-read-data file-write* (subpath "/w"))',
    '(deny file-write* (subpath "/w/.git"))',
    '(deny file-read-data file-write* (subpath "/caches"))',
    '(allow file-read-data file-write* (subpath "/caches/own"))',
    '(deny file-read-data file-write* (subpath "/w/.git/secret"))',
  ]);
});

test('a file with a login is hidden, unless Git needs it', () => {
  const lines = linesOf([
    { kind: 'replace', path: '/h/.npmrc', content: '', isNeeded: false },
    { kind: 'replace', path: '/h/.gitconfig', content: '', isNeeded: true },
  ]);
  expect(lines.filter((line) => line.includes('"/h/'))).toEqual([
    '(deny file-read-data file-write* (subpath "/h/.npmrc"))',
    '(deny file-write* (subpath "/h/.gitconfig"))',
  ]);
});

test('the editor’s folders cannot be created, nor a folder above a covered path renamed', () => {
  const lines = linesOf([{ kind: 'hide', path: '/w/a/b/.env', isFolder: false }]);
  expect(lines).toContain('(deny file-write* (subpath "/w/.vscode"))');
  expect(lines.filter((line) => line.includes('unlink')).map((line) => line.split('"')[1])).toEqual([
    '/w/a/b',
    '/w/a',
    '/w',
  ]);
});

test('without the network it reaches only loopback, less the ports of other programs', () => {
  const outbound = (network: boolean) =>
    linesOf([], { network, closedPorts: [5432] }).filter((line) => line.includes('(remote ip'));
  expect(outbound(false)).toEqual([
    '(allow network-outbound (remote ip "localhost:*"))',
    '(deny network-outbound (remote ip "localhost:5432"))',
  ]);
  expect(outbound(true)).toEqual([expect.stringContaining('(allow network-outbound (remote ip "*:*")')]);
});

test('no service that holds keys or opens programs is in reach', () => {
  const [services] = linesOf([], { network: true }).filter((line) => line.includes('mach-lookup'));
  expect(services).toContain('com.apple.trustd.agent');
  expect(services).not.toMatch(/SecurityServer|securityd|launchservices|lsd\.|appleevents|pasteboard/i);
});

test('a file’s name stays text', () => {
  const path = '/w/a\\"))\n(allow default)\r;é';
  const lines = linesOf([{ kind: 'hide', path, isFolder: false }]);
  expect(lines.filter((line) => line.includes('allow default'))).toEqual([
    `(deny file-read-data file-write* (subpath ${JSON.stringify(path)}))`,
  ]);
});
