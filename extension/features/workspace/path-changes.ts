import type { Edits } from '../../core/edits/edits';
import { proposeChanges } from '../../core/edits/propose';
import type { PreparedCall, ToolContext } from '../../core/tool';
import { cautionOfSecret, holdsSecret, reachPath } from '../../core/workspace/access';
import { decodeText } from '../../core/workspace/encoding';
import { HIDING_FILE } from '../../core/workspace/hidden-files';
import { parsePath, pathIn, type WorkspacePath } from '../../core/workspace/paths';
import { isLikelySecret } from '../../core/workspace/secrets';
import { assertSize, MAX_EDIT_BYTES, versionOf } from '../../core/workspace/text-file';
import type { Workspace } from '../../core/workspace/workspace';
import { missingFile } from './near-name';
import { assertNoTwin } from './open-for-edit';

interface Source {
  path: string;
  expectedVersion?: string;
}

export async function proposeDeletion(edits: Edits, source: Source, context: ToolContext): Promise<PreparedCall> {
  const { file, bytes } = await openForRemoval(edits.workspace, source, context);
  context.caution('Deleting a file always needs your approval.');
  return proposeChanges(edits, [{ action: 'delete', file, bytes }], context);
}

export async function proposeMove(
  edits: Edits,
  { destination, ...source }: Source & { destination: string },
  context: ToolContext,
): Promise<PreparedCall> {
  const { workspace } = edits;
  const { file: from, bytes, text } = await openForRemoval(workspace, source, context);
  const file = await reachPath(workspace, context, destination, 'write');
  const taken = await workspace.stat(file.uri);
  if (taken?.kind === 'folder' || /[/\\]$/.test(destination)) {
    throw new Error(`${destination} names a folder. Give the file's whole new path.`);
  }
  if (isLikelySecret(from.path, text) && !isLikelySecret(file.path, text)) {
    throw new Error(`${from.path} may hold secrets, which ${file.path} would not guard. Ask the user to move it.`);
  }
  if (!taken) await assertFits(workspace, context, file);
  context.caution('Moving a file always needs your approval.');
  return proposeChanges(edits, [{ action: 'move', file, from, bytes }], context);
}

export async function proposeFolder(edits: Edits, path: string, context: ToolContext): Promise<PreparedCall> {
  const { workspace } = edits;
  const file = await reachPath(workspace, context, path, 'write');
  const taken = await workspace.stat(file.uri);
  if (taken) throw new Error(`${file.path} already exists, as a ${taken.kind === 'folder' ? 'folder' : 'file'}.`);
  await assertFits(workspace, context, file);
  return proposeChanges(edits, [{ action: 'create-folder', file }], context);
}

async function openForRemoval(workspace: Workspace, { path, expectedVersion }: Source, context: ToolContext) {
  const file = await reachPath(workspace, context, path, 'write');
  // What was reached through a link is its target.
  const named = parsePath(workspace, path);
  const stat = await workspace.stat(named.uri);
  if (!stat) throw await missingFile(workspace, context, file);
  if (stat.isLink || stat.kind !== 'file') {
    const kind = stat.isLink ? 'a symbolic link' : stat.kind === 'folder' ? 'a folder' : 'a special file';
    throw new Error(`${named.path} is ${kind}. Only regular files can be deleted or moved.`);
  }
  if (file.segments.at(-1)?.toLowerCase() === HIDING_FILE) {
    throw new Error(`${file.path} keeps files hidden from you, so only the user can delete or move it.`);
  }
  assertSize(file.path, stat.size, MAX_EDIT_BYTES);
  const bytes = await workspace.read(file.uri);
  const text = await decodeText(workspace, file.uri, bytes);
  if (holdsSecret(workspace, path, file, text ?? '')) cautionOfSecret(context, file, 'write');
  // An unsaved file is refused later, and for that reason.
  if (expectedVersion && !workspace.hasUnsavedChanges(file.uri)) {
    if (text === undefined) throw new Error(`${file.path} is binary and has no version. Leave out expectedVersion.`);
    if (expectedVersion !== (await versionOf(text))) {
      throw new Error(`${file.path} is not at version ${expectedVersion}. Read it again.`);
    }
  }
  return { file, bytes, text: text ?? '' };
}

async function assertFits(workspace: Workspace, context: ToolContext, place: WorkspacePath): Promise<void> {
  await assertNoTwin(workspace, context, place);
  for (let depth = place.segments.length - 1; depth > 0; depth--) {
    const parent = pathIn(workspace, place.folder, place.segments.slice(0, depth));
    const stat = await workspace.stat(parent.uri);
    if (stat?.kind === 'folder') return;
    if (stat) throw new Error(`${parent.path} is a file, so nothing can be put in it.`);
  }
}
