import type { ChangeLabel, ChangeRecord } from '../../core/edits/change-record';
import { planWholeUndo, undoChange } from '../../core/edits/undo';
import type { Parts } from './parts';

export async function undo(parts: Parts, id: string): Promise<void> {
  const record = await recordOf(parts, id);
  await andCatchUp(parts, record, undoChange(parts.edits, id, await rowNow(parts, record)));
}

/** From the record's own backup, so that it also brings back one change out of a rewind. */
export async function redo(parts: Parts, id: string): Promise<void> {
  const record = await recordOf(parts, id);
  const undoneBy = (await parts.ledgers.refresh(record.chatId)).soleUndoOf(id);
  const movedTo = new Map(record.files.map(({ uri, movedFrom }) => [movedFrom, uri]));
  const mirrored = {
    ...record,
    files: record.files.map((file) => ({
      ...file,
      before: file.after,
      after: file.before,
      movedFrom: movedTo.get(file.uri),
      doubt: undefined,
      ...(file.previousMode !== undefined && { mode: file.previousMode, previousMode: file.mode }),
    })),
    folders: record.folders.map((folder) => ({ ...folder, isCreated: !folder.isCreated })),
  };
  const label = { title: `Redo: ${record.title}`, undoes: undoneBy ? [undoneBy.id] : [] };
  await reverseWholly(parts, [mirrored], label, 'redone');
}

export async function undoFile(parts: Parts, chatId: string, uri: string): Promise<void> {
  const all = await parts.edits.journal.list(chatId);
  const uris = withMovePartners(all, uri);
  const touching = all.filter(({ files }) => files.some((file) => uris.has(file.uri)));
  const path = touching.flatMap(({ files }) => files).find((file) => file.uri === uri)?.path;
  if (path === undefined) throw new Error('This chat has not changed that file.');
  const narrowed = touching.map((record) => ({
    ...record,
    // The user has named this file, and could see its diff.
    files: record.files.filter((file) => uris.has(file.uri)).map((file) => ({ ...file, doubt: undefined })),
    folders: record.folders.filter((folder) => [...uris].some((inside) => inside.startsWith(`${folder.uri}/`))),
  }));
  const undoes = touching.filter(({ files }) => files.every((file) => uris.has(file.uri))).map(({ id }) => id);
  await reverseWholly(parts, narrowed, { title: `Undo: Changes to ${path}`, undoes }, 'undone');
}

/** Without `chatId`, those of every chat. */
export async function removeBackups({ edits, ledgers }: Parts, chatId?: string, id?: string): Promise<void> {
  const records = (await edits.journal.list(chatId)).filter((record) => (id ?? record.id) === record.id);
  if (id && records.length === 0) throw new Error('This change is not in the journal.');
  try {
    await edits.journal.removeBackups(records);
  } finally {
    for (const chat of new Set(records.map((record) => record.chatId))) ledgers.announce(chat);
  }
}

async function reverseWholly(
  parts: Parts,
  records: ChangeRecord[],
  label: Pick<ChangeLabel, 'title' | 'undoes'>,
  done: 'undone' | 'redone',
): Promise<void> {
  const last = records.at(-1)!;
  const whole = { ...label, chatId: last.chatId, row: await rowNow(parts, last) };
  await andCatchUp(
    parts,
    last,
    parts.edits.apply(whole, () => planWholeUndo(parts.edits, records, done)),
  );
}

/** A refusal may mean that the summary is behind the journal, after a crash or through another window. */
async function andCatchUp({ ledgers }: Parts, { chatId }: ChangeRecord, change: Promise<unknown>): Promise<void> {
  try {
    await change;
  } catch (error) {
    await ledgers.refresh(chatId).catch(() => {});
    throw error;
  }
  await ledgers.settled();
}

/** Undoing one end of a move alone would leave the file in both places, or in neither. */
function withMovePartners(records: ChangeRecord[], uri: string): Set<string> {
  const moves = records.flatMap(({ files }) =>
    files.flatMap((file) => (file.movedFrom ? [[file.uri, file.movedFrom]] : [])),
  );
  const uris = new Set([uri]);
  for (const known of uris) for (const ends of moves) if (ends.includes(known)) ends.forEach((end) => uris.add(end));
  return uris;
}

async function recordOf({ edits }: Parts, id: string): Promise<ChangeRecord> {
  const record = await edits.journal.find(id);
  if (!record) throw new Error('This change is not in the journal.');
  return record;
}

/** A chat that is deleted or unreadable must not stand in the way of an undo. */
async function rowNow({ chats }: Parts, { chatId, row }: ChangeRecord): Promise<number> {
  const log = await chats.logOf(chatId).catch(() => undefined);
  return Math.max(log?.state.rowCount ?? 0, row);
}
