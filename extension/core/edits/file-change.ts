import { assertRoundTrip, encodeText } from '../workspace/encoding';
import type { WorkspacePath } from '../workspace/paths';
import { confirmPath } from '../workspace/resolve-path';
import { assertSize, MAX_EDIT_BYTES, readTextFile, type TextFile } from '../workspace/text-file';
import type { Workspace } from '../workspace/workspace';
import { changedMeanwhile, readBytes, sameContent, type FileWrite, type Plan } from './plan';

export interface TextChange {
  action: 'write';
  file: WorkspacePath;
  /** What the change was made from. Absent for a new file. */
  before?: TextFile;
  text: string;
  /** For a format that a part of the change would break. */
  isIndivisible?: boolean;
  /** What people read of an indivisible format. The diff compares that. */
  readable?(text: string): string;
}

/** Written exactly as given, whatever the editor's encoding and the file's line endings. */
export interface BytesChange {
  action: 'write-bytes';
  file: WorkspacePath;
  /** What the file held when this was proposed. Absent for a new file. */
  before?: Uint8Array;
  bytes: Uint8Array;
}

/** What a tool means to do to one resolved path. `bytes` is what the file held when it was proposed. */
export type FileChange =
  | TextChange
  | BytesChange
  | { action: 'delete'; file: WorkspacePath; bytes: Uint8Array }
  | { action: 'move'; file: WorkspacePath; from: WorkspacePath; bytes: Uint8Array }
  | { action: 'create-folder'; file: WorkspacePath };

/** Throws unless every file is as its change found it, and can be written without loss. */
export async function planChanges(workspace: Workspace, changes: FileChange[]): Promise<Plan> {
  const plan: Plan = { writes: [], folders: [] };
  for (const change of changes) {
    await confirmPath(workspace, change.file);
    if (change.action === 'create-folder') plan.folders.push({ folder: change.file, isCreated: true });
    else plan.writes.push(...(await writesFor(workspace, change)));
  }
  for (const { file } of plan.writes) await assertNotMarked(workspace, file);
  for (const { folder } of plan.folders) await assertNotMarked(workspace, folder);
  const uris = plan.writes.map(({ file }) => file.uri);
  const repeated = plan.writes.find(({ file }, position) => uris.indexOf(file.uri) < position);
  if (repeated) throw new Error(`${repeated.file.path} is changed twice. Make that a call of its own.`);
  return plan;
}

async function writesFor(
  workspace: Workspace,
  change: Exclude<FileChange, { action: 'create-folder' }>,
): Promise<FileWrite[]> {
  if (change.action === 'write') return [await textWrite(workspace, change)];
  if (change.action === 'write-bytes') return [await bytesWrite(workspace, change)];
  if (change.action === 'delete') return [await removal(workspace, change.file, change.bytes)];

  const { file, from, bytes } = change;
  await confirmPath(workspace, from);
  const leaving = await removal(workspace, from, bytes);
  if (workspace.hasUnsavedChanges(file.uri) || (await workspace.stat(file.uri))) {
    throw new Error(`${file.path} already exists, and a move never overwrites.`);
  }
  // The copy comes first, so that no crash leaves neither.
  return [{ file, after: bytes, mode: leaving.mode, movedFrom: from.uri }, leaving];
}

async function removal(workspace: Workspace, file: WorkspacePath, bytes: Uint8Array): Promise<FileWrite> {
  assertSaved(workspace, file);
  assertSize(file.path, bytes.length, MAX_EDIT_BYTES);
  if (!sameContent(await readBytes(workspace, file), bytes)) throw changedMeanwhile(file);
  return { file, before: bytes, mode: (await workspace.stat(file.uri))?.mode };
}

async function textWrite(workspace: Workspace, { file, before: proposedOn, text }: TextChange): Promise<FileWrite> {
  const current = await readTextFile(workspace, file, MAX_EDIT_BYTES);
  if (current?.version !== proposedOn?.version) throw changedMeanwhile(file);
  if ((await workspace.stat(file.uri))?.isReadonly) throw new Error(`${file.path} is read-only.`);
  if (current?.bytes) await assertRoundTrip(workspace, file, current.bytes);
  const after = await encodeText(workspace, file, text, current?.bytes);
  assertSize(`The new text of ${file.path}`, after.length, MAX_EDIT_BYTES);
  if (!current?.isUnsaved) {
    assertSaved(workspace, file);
    return { file, before: current?.bytes, after };
  }
  const before = await encodeText(workspace, file, current.text, current.bytes);
  return { file, before, after, buffer: { before: current.text, after: text } };
}

async function bytesWrite(workspace: Workspace, { file, before, bytes }: BytesChange): Promise<FileWrite> {
  assertSaved(workspace, file);
  assertSize(file.path, before?.length ?? 0, MAX_EDIT_BYTES);
  assertSize(`The new content of ${file.path}`, bytes.length, MAX_EDIT_BYTES);
  if (!sameContent(await readBytes(workspace, file), before)) throw changedMeanwhile(file);
  if ((await workspace.stat(file.uri))?.isReadonly) throw new Error(`${file.path} is read-only.`);
  return { file, before, after: bytes };
}

async function assertNotMarked(workspace: Workspace, { uri, path }: WorkspacePath): Promise<void> {
  if (!(await workspace.isMarkedReadonly(uri))) return;
  throw new Error(`The user has made ${path} read-only, in the setting files.readonlyInclude.`);
}

function assertSaved(workspace: Workspace, { uri, path }: WorkspacePath): void {
  if (workspace.hasUnsavedChanges(uri)) throw new Error(`${path} has unsaved changes. Ask the user to save it first.`);
}
