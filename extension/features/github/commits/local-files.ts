import type { ToolContext } from '../../../core/tool';
import { cautionOfSecret, holdsSecret, reachPath } from '../../../core/workspace/access';
import { decodeLeniently } from '../../../core/workspace/encoding';
import { parsePath, type WorkspacePath } from '../../../core/workspace/paths';
import { assertSize, MAX_EDIT_BYTES } from '../../../core/workspace/text-file';
import type { Workspace } from '../../../core/workspace/workspace';

const MOST_BYTES = 4 * MAX_EDIT_BYTES;

export interface LocalFile {
  place: WorkspacePath;
  /** Absent when it is not there. */
  bytes?: Uint8Array;
  /** Absent where the host does not know. */
  isExecutable?: boolean;
}

/** The saved bytes of each path, once. */
export async function readLocalFiles(
  workspace: Workspace,
  paths: string[],
  context: ToolContext,
): Promise<LocalFile[]> {
  const files = new Map<string, LocalFile>();
  let room = MOST_BYTES;
  for (const spelled of paths) {
    context.signal.throwIfAborted();
    const file = await readLocalFile(workspace, spelled, context);
    if (!files.has(file.place.uri)) room -= file.bytes?.length ?? 0;
    if (room < 0) throw new Error(`These files have more than ${MOST_BYTES / 2 ** 20} MiB. Make several commits.`);
    files.set(file.place.uri, file);
  }
  return [...files.values()];
}

async function readLocalFile(workspace: Workspace, spelled: string, context: ToolContext): Promise<LocalFile> {
  const place = await reachPath(workspace, context, spelled, 'write');
  const { path, uri, segments } = place;
  const named = parsePath(workspace, spelled);
  if (named.path.toLowerCase() !== path.toLowerCase()) {
    throw new Error(
      `${named.path} leads to ${path} by a symbolic link, which this tool cannot commit. Name the file itself.`,
    );
  }
  if (segments.some((name) => name.toLowerCase() === '.git'))
    throw new Error(`${path} is Git’s own, and cannot be committed.`);
  if (workspace.hasUnsavedChanges(uri)) {
    throw new Error(
      `${path} has unsaved changes, so nothing was committed. Ask the user to save or revert it, or leave it out.`,
    );
  }
  const stat = await workspace.stat(uri);
  if (!stat) return { place };
  if (stat.kind !== 'file') {
    throw new Error(`${path} is ${stat.kind === 'folder' ? 'a folder. Name each file in it' : 'not a regular file'}.`);
  }
  assertSize(path, stat.size, MAX_EDIT_BYTES);
  const bytes = await workspace.read(uri);
  const text = decodeLeniently(bytes);
  if (holdsSecret(workspace, spelled, place, text)) cautionOfSecret(context, place, 'write');
  return { place, bytes, isExecutable: stat.mode === undefined ? undefined : (stat.mode & 0o100) !== 0 };
}
