import { locate, type WorkspacePath } from '../workspace/paths';
import type { Workspace } from '../workspace/workspace';
import type { ChangeRecord } from './change-record';
import type { FileWrite, FolderChange } from './plan';

/** The folders that come and go along with `writes`, and those that a record set out to create and that must stay. */
export async function reverseFolders(
  workspace: Workspace,
  records: ChangeRecord[],
  writes: FileWrite[],
  isSpared: (folder: WorkspacePath) => boolean,
): Promise<{ folders: FolderChange[]; occupied: WorkspacePath[] }> {
  // The oldest change of a folder says how it stood.
  const existed = new Map(
    records.toReversed().flatMap(({ folders }) => folders.map(({ uri, isCreated }) => [uri, !isCreated])),
  );
  const changes: FolderChange[] = [];
  for (const [uri, isCreated] of existed) {
    const folder = locate(workspace, uri);
    if (!folder || isSpared(folder)) continue;
    if (((await workspace.stat(uri)) !== undefined) !== isCreated) changes.push({ folder, isCreated });
  }

  const gone = new Set(writes.filter(({ after }) => !after).map(({ file }) => file.uri));
  const removals = changes.filter(({ isCreated }) => !isCreated).map(({ folder }) => folder);
  for (const { uri } of removals.toSorted((a, b) => b.segments.length - a.segments.length)) {
    const isFolder = (await workspace.stat(uri))?.kind === 'folder';
    const entries = isFolder ? await workspace.list(uri).catch(() => undefined) : undefined;
    if (entries?.every(({ name }) => gone.has(workspace.join(uri, [name])))) gone.add(uri);
  }
  // A folder that only came along with a file, or with a deeper folder, may stay without a word.
  const meant = new Set(records.map(({ files, folders }) => files.length === 0 && folders.at(-1)?.uri));
  return {
    folders: changes.filter(({ folder, isCreated }) => isCreated || gone.has(folder.uri)),
    occupied: removals.filter(({ uri }) => meant.has(uri) && !gone.has(uri)),
  };
}
