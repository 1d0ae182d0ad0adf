import { inParallel } from '../../../core/in-parallel';
import { HIDING_FILE, hidingRulesAbove, readHidingRule, type HidingRule } from '../../../core/workspace/hidden-files';
import { pathIn, segmentsBelow, type WorkspacePath } from '../../../core/workspace/paths';
import type { Entry, Workspace } from '../../../core/workspace/workspace';

const MOST_FOLDERS = 2000;
const MOST_FILES = 50_000;

/** What the workspace holds now, by path below its folder. */
export interface Inventory {
  /** All but folders, and nothing hidden. */
  files: Map<string, Entry>;
  /** The folders of whose content nothing is known, each with the reason. */
  unlisted: Map<string, string>;
  /** Also for a file that is no longer there. */
  hides(path: string): boolean;
}

/** The root is the empty path. */
export function foldersAbove(path: string): string[] {
  return path.split('/').map((_, depth, segments) => segments.slice(0, depth).join('/'));
}

/** Unlike `walk`, it enters ignored folders, since a commit can have files in them. It enters none of `submodules`. */
export async function takeInventory(
  workspace: Workspace,
  start: WorkspacePath,
  submodules: Set<string>,
  signal: AbortSignal,
): Promise<Inventory> {
  const files = new Map<string, Entry>();
  const unlisted = new Map<string, string>();
  const rules = new Map<string, HidingRule[]>([['', await hidingRulesAbove(workspace, start)]]);
  const hides = (path: string, isFolder = false) =>
    foldersAbove(path).some((folder) => rules.get(folder)?.some((rule) => rule(path.split('/'), isFolder)));
  const isInSubmodule = (path: string) => [...foldersAbove(path), path].some((place) => submodules.has(place));
  let pending: string[][] = [];
  let listed = 0;

  function note(segments: string[], entry: Entry): void {
    const path = segments.join('/');
    const isFolder = entry.kind === 'folder' && !entry.isLink;
    if (segments.at(-1) === '.git' || isInSubmodule(path) || (path && hides(path, isFolder))) return;
    if (isFolder) pending.push(segments);
    else files.set(path, entry);
  }

  async function list(segments: string[]): Promise<void> {
    signal.throwIfAborted();
    const path = segments.join('/');
    if (++listed > MOST_FOLDERS || files.size >= MOST_FILES) return void unlisted.set(path, 'over the listing limit');
    const place = pathIn(workspace, start.folder, segments);
    try {
      const entries = await workspace.list(place.uri);
      const hasRule = entries.some(({ name }) => name.toLowerCase() === HIDING_FILE);
      const rule = hasRule && (await readHidingRule(workspace, place));
      if (rule) rules.set(path, [...(rules.get(path) ?? []), rule]);
      for (const entry of entries) note([...segments, entry.name], entry);
    } catch {
      unlisted.set(path, 'could not be read');
    }
  }

  const stat = await workspace.stat(start.uri);
  if (stat) note(start.segments, stat);
  else if (start.segments.length === 0) unlisted.set('', 'could not be read');
  while (pending.length > 0) {
    const level = pending;
    pending = [];
    await inParallel(level, list);
  }

  // An editor can hold a file that the file system does not.
  for (const uri of workspace.unsavedUris()) {
    const segments = segmentsBelow(start.uri, uri) && segmentsBelow(start.folder.uri, uri);
    const path = segments?.join('/');
    if (!segments || !path || files.has(path) || foldersAbove(path).some((folder) => unlisted.has(folder))) continue;
    note(segments, { kind: 'file', isLink: false });
  }
  return { files, unlisted, hides };
}
