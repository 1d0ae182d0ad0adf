import { existsSync, readFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { anyOf } from './any-of';
import { hideLogins } from './credentials.node';
import { entriesOf, orNone, realOrNone, statOrNone, textOrNone } from './disk.node';
import { markUnchanged } from './git-index.node';
import { isInside, wayUp, type Rule } from './rules';

export interface Repository {
  workTree: string;
  gitFolder: string;
  /** Differs from `gitFolder` in a linked worktree. */
  commonFolder: string;
}

const MAX_INDEX_BYTES = 256 * 1024 * 1024;
/** What `init`, `clone` and their like write. None of these names a program. */
const PLAIN_KEYS = [
  'repositoryformatversion',
  'filemode',
  'bare',
  'logallrefupdates',
  'ignorecase',
  'precomposeunicode',
  'symlinks',
  'autocrlf',
  'worktree',
  'fetch',
  'remote',
  'merge',
  'name',
  'email',
  'active',
  'promisor',
  'partialclonefilter',
  'tagopt',
  'objectformat',
  'detachedhead',
  'defaultbranch',
  'auto',
];
const PLAIN_PART = anyOf(
  /[#;].*/,
  /\[(core|remote|branch|user|submodule|extensions|advice|init|commit|gc|index)( "[^"\\]*")?\]/,
  new RegExp(String.raw`(${PLAIN_KEYS.join('|')})\s*=[^\\]*`),
  /gpgsign\s*=\s*false/,
  /url\s*=((?!::)[^\\])*/,
);
const PLAIN_SETTING = new RegExp(String.raw`^\s*(${PLAIN_PART.source})?\s*$`, 'i');

/** `dotGit` is a folder, or a file that names one. */
export function repositoryAt(dotGit: string): Repository | undefined {
  const workTree = dirname(dotGit);
  const named = /^gitdir: (.+)/.exec(textOrNone(dotGit) ?? '')?.[1];
  const gitFolder = realOrNone(named ? resolve(workTree, named) : dotGit);
  if (!gitFolder) return undefined;
  const commonFolder = realOrNone(resolve(gitFolder, textOrNone(join(gitFolder, 'commondir'))?.trim() ?? '.'));
  return commonFolder && existsSync(join(commonFolder, 'objects')) ? { workTree, gitFolder, commonFolder } : undefined;
}

/** Its folders, wherever they are kept, and the hooks and settings that they name. */
export function placesOf({ workTree, gitFolder, commonFolder }: Repository): string[] {
  const config = textOrNone(join(commonFolder, 'config')) ?? '';
  const values = (key: string) => [...config.matchAll(new RegExp(`^\\s*${key}\\s*=\\s*"?([^"\\r\\n]+)`, 'gim'))];
  const hooks = values('hooksPath').map(([, value = '']) => resolve(workTree, value.trim()));
  return [
    gitFolder,
    commonFolder,
    join(commonFolder, 'hooks'),
    // Husky's hooks in `.husky/_` run the scripts beside that folder.
    ...hooks.map((folder) => (basename(folder) === '_' ? dirname(folder) : folder)),
    ...values('path').map(([, value = '']) => resolve(commonFolder, value.trim())),
  ];
}

/** Lets Git read the repository, without its logins and without taking the `covered` paths for changes. */
export function repositoryRules({ workTree, gitFolder, commonFolder }: Repository, covered: string[]): Rule[] {
  const config = join(commonFolder, 'config');
  const rules: Rule[] = [{ kind: 'reveal', path: commonFolder }, ...hideLogins(config)];
  const names = new Set(
    covered.filter((path) => isInside(workTree, path)).map((path) => path.slice(workTree.length + 1)),
  );
  const path = join(gitFolder, 'index');
  const stat = statOrNone(path);
  if (names.size === 0 || !stat?.isFile() || stat.size > MAX_INDEX_BYTES || realOrNone(path) !== path) return rules;

  const hash = /objectformat\s*=\s*sha256/i.test(textOrNone(config) ?? '') ? 'sha256' : 'sha1';
  const isCovered = (name: string) => wayUp(name).some((above) => names.has(above));
  const content = orNone(() => markUnchanged(readFileSync(path), hash, isCovered));
  return content ? [...rules, { kind: 'replace', path, content, isNeeded: true, modifiedAt: stat.mtime }] : rules;
}

/** Whether Git would start no program for it. */
export function isPlain({ gitFolder, commonFolder }: Repository): boolean {
  const settings = [join(commonFolder, 'config'), join(gitFolder, 'config.worktree')].filter(existsSync);
  return (
    settings.every((file) =>
      textOrNone(file)
        ?.split('\n')
        .every((line) => PLAIN_SETTING.test(line)),
    ) && entriesOf(join(commonFolder, 'hooks')).every(({ name }) => name.endsWith('.sample'))
  );
}
