import { sameBytes } from '../workspace/encoding';
import { pathIn, type WorkspacePath } from '../workspace/paths';
import { assertSize, MAX_READ_BYTES } from '../workspace/text-file';
import type { Workspace } from '../workspace/workspace';

/** One file's exact bytes around a change. An absent side means that there is no file. */
export interface FileWrite {
  file: WorkspacePath;
  before?: Uint8Array;
  after?: Uint8Array;
  /** The permission bits of a file that comes or goes, or its new ones. */
  mode?: number;
  /** The permission bits of a file that stays, and gets new ones. */
  previousMode?: number;
  /** See `RecordedFile`. */
  doubt?: string;
  /** The URI that its content comes from. */
  movedFrom?: string;
  /** For a file with unsaved work, which is changed in its editor. That work counts as `before`, so undo keeps it. */
  buffer?: { before: string; after: string };
}

export interface FolderChange {
  folder: WorkspacePath;
  /** Or else removed, if nothing is in it by then. */
  isCreated: boolean;
}

/** All that one transaction does. Files are written in this order. */
export interface Plan {
  writes: FileWrite[];
  folders: FolderChange[];
}

/** Adds the folders that the plan's new files and folders lack, so that undo takes those away too. Parents come first. */
export async function withMissingFolders(workspace: Workspace, { writes, folders }: Plan): Promise<Plan> {
  const missing = new Map<string, FolderChange>();
  const wanted = [
    ...folders.filter(({ isCreated }) => isCreated).map(({ folder }) => folder),
    ...writes.filter(({ before }) => !before).map(({ file }) => ({ ...file, segments: file.segments.slice(0, -1) })),
  ];
  for (const { folder: root, segments } of wanted) {
    for (let depth = segments.length; depth > 0; depth--) {
      const folder = pathIn(workspace, root, segments.slice(0, depth));
      if (missing.has(folder.uri) || (await workspace.stat(folder.uri))) break;
      missing.set(folder.uri, { folder, isCreated: true });
    }
  }
  const all = [...missing.values(), ...folders.filter(({ isCreated }) => !isCreated)];
  return { writes, folders: all.toSorted((a, b) => a.folder.segments.length - b.folder.segments.length) };
}

/** What is on disk. Undefined when there is no such file. */
export async function readBytes(workspace: Workspace, { uri, path }: WorkspacePath): Promise<Uint8Array | undefined> {
  const stat = await workspace.stat(uri);
  if (!stat) return undefined;
  if (stat.kind !== 'file') throw new Error(`${path} is not a regular file.`);
  assertSize(path, stat.size, MAX_READ_BYTES);
  return workspace.read(uri);
}

export function sameContent(a: Uint8Array | undefined, b: Uint8Array | undefined): boolean {
  return a && b ? sameBytes(a, b) : a === b;
}

/** How far a write has got, going by what the file holds. `torn` is the start of either side, as a cut write leaves. */
export function progressOf(
  { before, after }: Pick<FileWrite, 'before' | 'after'>,
  found?: Uint8Array,
): 'before' | 'after' | 'torn' | 'other' {
  if (sameContent(found, after)) return 'after';
  if (sameContent(found, before)) return 'before';
  const isTorn = found && [before, after].some((side) => side && sameBytes(side.subarray(0, found.length), found));
  return isTorn ? 'torn' : 'other';
}

export function changedMeanwhile({ path }: WorkspacePath): Error {
  return new Error(`${path} changed after this edit was proposed. Read it again, then redo the edit.`);
}
