import { messageOf } from '../../../shared/errors';
import type { GitStatus } from '../../core/machine-facts';
import { oneLine } from '../../core/text';
import { pathIn } from '../../core/workspace/paths';
import { resolveLinks } from '../../core/workspace/resolve-path';
import { readSavedText } from '../../core/workspace/text-file';
import type { Workspace, WorkspaceFolder } from '../../core/workspace/workspace';
import type { Parts } from './parts';

const MOST_CHANGES = 500;
const MAX_HEAD_BYTES = 4096;

/** The branch and the changed files of each folder. Throws when no folder has a repository that can be read. */
export async function gitText(parts: Parts): Promise<string> {
  const folders = parts.workspace.folders();
  if (folders.length === 0) throw new Error('No folder is open.');
  if (!parts.workspace.isTrusted()) throw new Error('Git is not read in Restricted Mode.');
  const states = await Promise.allSettled(folders.map((folder) => stateOf(parts, folder)));
  const texts = states.map((state) => (state.status === 'fulfilled' ? state.value : messageOf(state.reason)));
  if (states.every(({ status }) => status === 'rejected')) throw new Error(texts[0]);
  return folders.length === 1
    ? texts[0]!
    : texts.map((text, at) => `Folder ${folders[at]!.name}\n${text}`).join('\n\n');
}

async function stateOf({ workspace, facts }: Parts, folder: WorkspaceFolder): Promise<string> {
  let cause = 'Git cannot run in a browser.';
  try {
    if (facts.gitStatus) return describe(await facts.gitStatus(folder));
  } catch (error) {
    cause = oneLine(messageOf(error), 300);
  }
  const branch = await branchOf(workspace, folder).catch(() => undefined);
  if (!branch) throw new Error(`No Git repository could be read in ${folder.name}. ${cause}`);
  return `Branch: ${branch}\n[The changed files are not known. ${cause}]`;
}

function describe({ branch, changes }: GitStatus): string {
  const lines = changes.slice(0, MOST_CHANGES).map(({ state, path }) => `${state} ${oneLine(path, 1000)}`);
  if (changes.length > lines.length) lines.push(`[${changes.length - lines.length} more files are left out.]`);
  const heading = lines.length > 0 ? 'Changed files, as `git status --short` marks them:' : 'No changed files to show.';
  return [`Branch: ${branch}`, heading, ...lines].join('\n');
}

async function branchOf(workspace: Workspace, folder: WorkspaceFolder): Promise<string | undefined> {
  const file = await resolveLinks(workspace, pathIn(workspace, folder, ['.git', 'HEAD']));
  const text = (await readSavedText(workspace, file, MAX_HEAD_BYTES))?.text.trim() ?? '';
  if (/^[0-9a-f]{40,64}$/.test(text)) return `none, at commit ${text.slice(0, 12)}`;
  // A repository that keeps its references in tables has only a placeholder here.
  return /^ref: refs\/heads\/(?!\.invalid$)(\S+)$/.exec(text)?.[1];
}
