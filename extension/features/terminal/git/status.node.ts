import { realpath } from 'node:fs/promises';
import { join, relative, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { GitStatus } from '../../../core/machine-facts';
import { pathIn } from '../../../core/workspace/paths';
import type { Workspace, WorkspaceFolder } from '../../../core/workspace/workspace';
import { isInside } from '../../../node/is-inside';
import { hiddenAmong } from './guard-files.node';
import { inertGitIn } from './inert-git.node';

const STATUS = ['status', '--porcelain', '--branch', '-z', '--no-renames', '--untracked-files=all'];
const LONGEST_MS = 20_000;

/** Of one workspace folder, though its repository may hold more. */
export async function gitStatus(workspace: Workspace, folder: WorkspaceFolder): Promise<GitStatus> {
  const root = await realpath(fileURLToPath(folder.uri));
  const git = await inertGitIn(workspace, folder.uri, AbortSignal.timeout(LONGEST_MS));
  const output = (args: string[]) =>
    git.output(args).catch((error: Error & { stderr?: string }) => {
      throw new Error(error.stderr?.replace(/^fatal: /, 'Git says: ').trim() || 'Git took too long or said too much.', {
        cause: error,
      });
    });
  const repository = await realpath((await output(['rev-parse', '--show-toplevel'])).replace(/\n$/, ''));
  if (!isInside(repository, root)) throw new Error('The repository’s files lie elsewhere.');

  // Each submodule has settings of its own, so Git must not look inside one.
  const [heading = '', ...entries] = (await output([...STATUS, '--ignore-submodules=dirty', '--', '.'])).split('\0');
  const files = entries
    // A name that is not UTF-8 cannot be checked against the hiding rules.
    .filter((entry) => entry && !entry.includes('\uFFFD'))
    .map((entry) => ({
      state: entry.slice(0, 2),
      ...pathIn(
        workspace,
        folder,
        relative(root, join(repository, entry.slice(3)))
          .split(sep)
          .filter(Boolean),
      ),
    }));
  const hidden = await hiddenAmong(workspace, files);
  const changes = files.filter(({ uri }) => !hidden.has(uri)).map(({ state, path }) => ({ state, path }));
  return { branch: heading.replace(/^## /, ''), changes };
}
