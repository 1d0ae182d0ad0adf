import ignore from 'ignore';
import { messageOf } from '../../../shared/errors';
import { normalizeLineEndings } from './lines';
import { pathIn, type WorkspacePath } from './paths';
import { resolveLinks } from './resolve-path';
import { MAX_EDIT_BYTES, readSavedText } from './text-file';
import type { Workspace } from './workspace';

export const HIDING_FILE: string = '.outriggerignore';

/** Whether one folder's file hides a path below it. No other file can bring that path back. */
export type HidingRule = (segments: string[], isFolder: boolean) => boolean;

/** Undefined when the folder has no such file. Throws when it has one that cannot be read, since nothing is then safe. */
export async function readHidingRule(workspace: Workspace, folder: WorkspacePath): Promise<HidingRule | undefined> {
  const file = pathIn(workspace, folder.folder, [...folder.segments, HIDING_FILE]);
  try {
    if (!(await workspace.stat(file.uri))) return undefined;
    const saved = await readSavedText(workspace, await resolveLinks(workspace, file), MAX_EDIT_BYTES);
    // In any case, because many file systems would open `.ENV` for `.env`.
    const patterns = ignore({ ignoreCase: true, allowRelativePaths: true });
    patterns.add(normalizeLineEndings(saved?.text ?? '').normalize());
    return (segments, isFolder) =>
      patterns.ignores(segments.slice(folder.segments.length).join('/').normalize() + (isFolder ? '/' : ''));
  } catch (error) {
    const problem = `${file.path} could not be read, so all that it may cover is hidden. ${messageOf(error)}`;
    throw new Error(problem, { cause: error });
  }
}

/** The rules of every folder above a path. */
export async function hidingRulesAbove(
  workspace: Workspace,
  { folder, segments }: WorkspacePath,
): Promise<HidingRule[]> {
  const parents = segments.map((_, depth) => pathIn(workspace, folder, segments.slice(0, depth)));
  const rules = await Promise.all(parents.map((parent) => readHidingRule(workspace, parent)));
  return rules.filter((rule) => rule !== undefined);
}

export async function isHidden(workspace: Workspace, place: WorkspacePath): Promise<boolean> {
  const rules = await hidingRulesAbove(workspace, place);
  if (rules.length === 0) return false;
  const isFolder = (await workspace.stat(place.uri))?.kind === 'folder';
  return rules.some((hides) => hides(place.segments, isFolder));
}
