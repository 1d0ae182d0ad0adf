import { messageOf } from '../../../shared/errors';
import { splitLines } from './lines';
import { pathIn, segmentsBelow, type WorkspacePath } from './paths';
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
    const { default: ignore } = await import('ignore');
    // In any case, because many file systems would open `.ENV` for `.env`.
    const patterns = ignore({ ignoreCase: true, allowRelativePaths: true });
    patterns.add(splitLines((saved?.text ?? '').normalize()).flatMap(readingsOf));
    return (segments, isFolder) =>
      patterns.ignores(segments.slice(folder.segments.length).join('/').normalize() + (isFolder ? '/' : ''));
  } catch (error) {
    const problem = `${file.path} could not be read, so all that it may cover is hidden. ${messageOf(error)}`;
    throw new Error(problem, { cause: error });
  }
}

/** Git would take an indented line or a Windows path literally, and so hide nothing. Here both readings count. */
function readingsOf(line: string): string[] {
  const meant = line
    .trim()
    .replace(/\\(?![ #!*?[\]])/g, '/')
    .replace(/^\.\//, '/');
  return meant === line || meant.startsWith('!') ? [line] : [line, meant];
}

/** The rules of every folder above a path, also where its workspace folder lies inside another. */
export async function hidingRulesAbove(workspace: Workspace, place: WorkspacePath): Promise<HidingRule[]> {
  const [outermost] = workspace
    .folders()
    .map((folder) => ({ folder, way: segmentsBelow(folder.uri, place.folder.uri) ?? [] }))
    .filter(({ way }) => way.length > 0)
    .toSorted((a, b) => b.way.length - a.way.length);
  const { folder, way } = outermost ?? { folder: place.folder, way: [] };
  const names = [...way, ...place.segments];
  const rules = await Promise.all(
    names.map((_, depth) => readHidingRule(workspace, pathIn(workspace, folder, names.slice(0, depth)))),
  );
  return rules
    .filter((rule) => rule !== undefined)
    .map((hides) => (segments, isFolder) => hides([...way, ...segments], isFolder));
}

export async function isHidden(workspace: Workspace, place: WorkspacePath): Promise<boolean> {
  const rules = await hidingRulesAbove(workspace, place);
  if (rules.length === 0) return false;
  const isFolder = (await workspace.stat(place.uri))?.kind === 'folder';
  return rules.some((hides) => hides(place.segments, isFolder));
}
