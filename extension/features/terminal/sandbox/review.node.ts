import { existsSync, renameSync } from 'node:fs';
import { basename } from 'node:path';
import { HIDING_FILE } from '../../../core/workspace/hidden-files';
import { realOrNone } from './disk.node';
import { isPlain, repositoryAt } from './repositories.node';
import { isInside } from './rules';
import type { Finding } from './scan.node';

const MAX_NAMED = 5;

/** Each protected path, and where it leads. */
export type ProtectedPaths = Map<string, string | undefined>;

export function protectedIn(findings: Finding[]): ProtectedPaths {
  return new Map(findings.filter(({ kind }) => kind === 'protected').map(({ path }) => [path, realOrNone(path)]));
}

/**
 * A mount cannot cover a path that does not exist, or a link itself, so these are dealt with afterwards. The editor runs
 * Git in any repository that it finds, so one that would start programs is renamed. The others are only named.
 */
export function reviewCreated(
  before: ProtectedPaths,
  after: ProtectedPaths,
  spell: (path: string) => string,
): string | undefined {
  const isKept = (path: string) => before.has(path) && before.get(path) === after.get(path);
  const known = [...before.keys()].filter(isKept);
  const created = [...after.keys()].filter((path) => !isKept(path) && basename(path) !== HIDING_FILE);
  const isRepository = (path: string) => basename(path).toLowerCase() === '.git';

  const notes = created.filter(isRepository).flatMap((path) => {
    const repository = repositoryAt(path);
    if (!repository || isPlain(repository)) return [];
    if (known.some((place) => isInside(place, repository.gitFolder))) return [];
    let aside = `${path}-disarmed`;
    for (let count = 2; existsSync(aside); count++) aside = `${path}-disarmed-${count}`;
    renameSync(path, aside);
    return `The new repository ${spell(path)} has hooks or settings that could start programs outside the sandbox, so it was renamed to ${spell(aside)}.`;
  });
  const others = created.filter((path) => !isRepository(path)).map(spell);
  if (others.length > 0) {
    const more = others.length > MAX_NAMED ? ` and ${others.length - MAX_NAMED} more` : '';
    notes.push(
      `The command created ${others.slice(0, MAX_NAMED).join(', ')}${more}. ` +
        'Such files can start programs outside the sandbox, so the user should read them ' +
        'before opening them as a workspace or container.',
    );
  }
  for (const [path, target] of before) {
    if (basename(path) !== HIDING_FILE || target === undefined || isKept(path)) continue;
    notes.push(`${spell(path)} was removed or replaced, so what it hid may now be readable.`);
  }
  return notes.join('\n') || undefined;
}
