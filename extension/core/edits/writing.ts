import { messageOf } from '../../../shared/errors';
import { confirmPath } from '../workspace/resolve-path';
import { unsavedText } from '../workspace/text-file';
import type { Workspace } from '../workspace/workspace';
import {
  changedMeanwhile,
  progressOf,
  readBytes,
  sameContent,
  type FileWrite,
  type FolderChange,
  type Plan,
} from './plan';

/** The editor's file system passes on a cause only in its message. */
const NO_ROOM = /\bENOSPC\b|\bEDQUOT\b|quota/i;
const OWNER_MAY_WRITE = 0o200;

/**
 * Carries out a plan, and notes each write in `started` before it can leave a trace. Returns the plan as it came out,
 * where save actions or another program made that differ.
 */
export async function carryOut(workspace: Workspace, plan: Plan, started: FileWrite[]): Promise<Plan | undefined> {
  for (const { folder, isCreated } of plan.folders) if (isCreated) await workspace.createFolder(folder.uri);
  const writes: FileWrite[] = [];
  for (const write of plan.writes) {
    // Storing the journal took time, in which the user may have typed.
    await assertUnchanged(workspace, write);
    await writeFile(workspace, write, started).catch((error: unknown) => {
      throw new Error(`Could not write ${write.file.path}: ${messageOf(error).replace(/\.?$/, '.')}`, { cause: error });
    });
    writes.push(await outcomeOf(workspace, write));
  }
  await removeIfEmpty(
    workspace,
    plan.folders.filter(({ isCreated }) => !isCreated),
  );
  return writes.some((write, position) => write !== plan.writes[position]) ? { ...plan, writes } : undefined;
}

export interface Rollback {
  /** A sentence for each file that is not as it was. */
  problems: string[];
  /** The disk is full, so another try may get further. */
  lacksRoom: boolean;
}

/** Puts back what the plan's writes have changed. */
export async function rollBack(workspace: Workspace, { writes, folders }: Plan): Promise<Rollback> {
  const problems: string[] = [];
  const unrestored = new Set<string | undefined>();
  let lacksRoom = false;
  for (const write of writes.toReversed()) {
    if (unrestored.has(write.movedFrom)) {
      problems.push(`${write.file.path} stays, since it could not be moved back.`);
      continue;
    }
    await restore(workspace, write).catch((error: unknown) => {
      problems.push(`${write.file.path} could not be restored (${messageOf(error)}).`);
      unrestored.add(write.file.uri);
      lacksRoom ||= NO_ROOM.test(messageOf(error));
    });
  }
  for (const { folder, isCreated } of folders) {
    if (isCreated) continue;
    await confirmPath(workspace, folder)
      .then(() => workspace.createFolder(folder.uri))
      .catch(() => {});
  }
  await removeIfEmpty(
    workspace,
    folders.filter(({ isCreated }) => isCreated),
  );
  return { problems, lacksRoom };
}

/** A crash can come between a file's bytes and its permission bits. */
export async function mendMode(workspace: Workspace, { file, mode }: FileWrite): Promise<void> {
  if (mode === undefined) return;
  const stat = await workspace.stat(file.uri);
  if (stat && stat.mode !== mode) await workspace.setMode(file.uri, mode);
}

async function assertUnchanged(workspace: Workspace, { file, before, buffer }: FileWrite): Promise<void> {
  await confirmPath(workspace, file);
  const isUnchanged = buffer
    ? workspace.buffer(file.uri)?.text === buffer.before
    : sameContent(await readBytes(workspace, file), before) && !workspace.hasUnsavedChanges(file.uri);
  if (!isUnchanged) throw changedMeanwhile(file);
}

/**
 * Only unsaved work goes through the editor. An editor's save rewrites mixed line endings and runs formatters,
 * so any other file is written directly, and an editor that shows it reloads.
 */
async function writeFile(workspace: Workspace, write: FileWrite, started: FileWrite[]): Promise<void> {
  const { file, buffer, after } = write;
  if (buffer) await workspace.editBuffer(file.uri, buffer.before, buffer.after);
  started.push(write);
  await (buffer ? workspace.saveBuffer(file.uri) : putBytes(workspace, write, after));
}

async function putBytes(
  workspace: Workspace,
  { file, mode, previousMode }: FileWrite,
  bytes?: Uint8Array,
): Promise<void> {
  if (!bytes) return workspace.remove(file.uri);
  // The change that goes back may have made the file read-only.
  if (previousMode !== undefined) await workspace.setMode(file.uri, previousMode | OWNER_MAY_WRITE);
  await workspace.write(file.uri, bytes);
  if (mode !== undefined) await workspace.setMode(file.uri, mode);
}

async function outcomeOf(workspace: Workspace, write: FileWrite): Promise<FileWrite> {
  const found = await readBytes(workspace, write.file);
  const progress = progressOf(write, found);
  if (progress === 'after') return write;
  const isSaved = write.buffer ? unsavedText(workspace, write.file.uri) === undefined : progress === 'other';
  if (found && write.after && isSaved && progress !== 'before') return { ...write, after: found };
  throw new Error(`The change to ${write.file.path} did not last. A save action or another program undid it.`);
}

async function restore(workspace: Workspace, write: FileWrite): Promise<void> {
  const { file, buffer, before } = write;
  await confirmPath(workspace, file);
  if (buffer) return restoreBuffer(workspace, file.uri, buffer.before);
  const found = await readBytes(workspace, file);
  const back = { ...write, mode: write.previousMode ?? write.mode };
  if (sameContent(found, before)) return mendMode(workspace, back);
  if (progressOf(write, found) === 'other') throw new Error('something else has changed it');
  await putBytes(workspace, back, before);
}

async function restoreBuffer(workspace: Workspace, uri: string, original: string): Promise<void> {
  const current = workspace.buffer(uri);
  if (!current) throw new Error('its editor was closed');
  if (current.text === original) return;
  await workspace.editBuffer(uri, current.text, original);
  if (!current.isUnsaved) await workspace.saveBuffer(uri);
}

/** An empty folder that stays is no loss. Some file systems would remove a full one too, so each is looked into. */
async function removeIfEmpty(workspace: Workspace, folders: FolderChange[]): Promise<void> {
  for (const { folder } of folders.toReversed()) {
    await confirmPath(workspace, folder)
      .then(() => workspace.list(folder.uri))
      .then((entries) => (entries.length === 0 ? workspace.remove(folder.uri) : undefined))
      .catch(() => {});
  }
}
