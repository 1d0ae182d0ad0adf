import { existsSync, renameSync } from 'node:fs';
import { basename } from 'node:path';
import { HIDING_FILE } from '../../../core/workspace/hidden-files';
import { isPlain, repositoryAt } from './repositories.node';
import { isInside } from './rules';
import type { Finding } from './scan.node';

const MAX_NAMED = 5;

/**
 * A mount cannot cover a path that does not exist, so new protected paths are dealt with afterwards. The editor runs Git
 * in any repository that it finds, so one that would start programs is renamed. The others wait for the user to open them.
 */
export function reviewCreated(
  before: Finding[],
  after: Finding[],
  spell: (path: string) => string,
): string | undefined {
  const protectedIn = (findings: Finding[]) =>
    findings.filter(({ kind }) => kind === 'protected').map(({ path }) => path);
  const known = new Set(protectedIn(before));
  const created = protectedIn(after).filter((path) => !known.has(path) && basename(path) !== HIDING_FILE);
  const isRepository = (path: string) => basename(path).toLowerCase() === '.git';

  const notes = created.filter(isRepository).flatMap((path) => {
    const repository = repositoryAt(path);
    if (!repository || isPlain(repository)) return [];
    if ([...known].some((place) => isInside(place, repository.gitFolder))) return [];
    let aside = `${path}-disarmed`;
    for (let count = 2; existsSync(aside); count++) aside = `${path}-disarmed-${count}`;
    renameSync(path, aside);
    return `The new repository ${spell(path)} has hooks or settings that could start programs outside the sandbox, so it was renamed to ${spell(aside)}.`;
  });
  const others = created.filter((path) => !isRepository(path)).map(spell);
  if (others.length > 0) {
    const more = others.length > MAX_NAMED ? ` and ${others.length - MAX_NAMED} more` : '';
    notes.push(
      `The command created ${others.slice(0, MAX_NAMED).join(', ')}${more}. Such files can start programs outside the sandbox, so the user should read them before opening them as a workspace or container.`,
    );
  }
  return notes.join('\n') || undefined;
}
