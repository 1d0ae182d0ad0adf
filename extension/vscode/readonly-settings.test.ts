import { posix } from 'node:path';
import { expect, it, vi } from 'vitest';
import { isMarkedReadonly } from './readonly-settings';

const folders = vi.hoisted(() => new Map<string, Record<string, unknown>>());

vi.mock('vscode', () => {
  const folderOf = (path: string) => `/${path.split('/')[1]}`;
  return {
    Uri: { parse: (uri: string) => new URL(uri).pathname },
    RelativePattern: class {
      constructor(
        readonly base: string,
        readonly pattern: string,
      ) {}
    },
    workspace: {
      getWorkspaceFolder: folderOf,
      getConfiguration: (section: string, path: string) => ({
        get: (name: string) => folders.get(folderOf(path))?.[`${section}.${name}`],
      }),
    },
    languages: {
      match: ({ pattern }, { uri }) =>
        Number(posix.matchesGlob(uri, typeof pattern === 'string' ? pattern : `${pattern.base}/${pattern.pattern}`)),
    },
  };
});

it.each([
  ['app/vendor/a.ts', true],
  ['app/fixed.ts', true],
  ['app/vendor/ours.ts', false],
  ['app/src/vendor/a.ts', false],
  ['app/off.ts', false],
  ['other/vendor/a.ts', false],
])('goes by the settings of the folder of %s: %s', (path, isMarked) => {
  folders.set('/app', {
    'files.readonlyInclude': { 'vendor/**': true, '/app/fixed.ts': true, 'off.ts': false },
    'files.readonlyExclude': { '**/ours.ts': true, 'vendor/a.ts': false },
  });
  expect(isMarkedReadonly(`file:///${path}`)).toBe(isMarked);
});
