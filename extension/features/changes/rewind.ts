import type { Draft } from '../../../shared/attachments';
import type { Params } from '../../../shared/contract';
import type { RewindPlan } from '../../../shared/contract/changes';
import type { BranchRow, UserRow } from '../../../shared/rows';
import type { Chat } from '../../core/chat/chat';
import { readRow } from '../../core/chat/read-rows';
import type { ChangeRecord } from '../../core/edits/change-record';
import type { Edits } from '../../core/edits/edits';
import type { Plan } from '../../core/edits/plan';
import { planUndo, type UndoPlan } from '../../core/edits/undo';
import { sha256 } from '../../core/hash';
import { oneLine } from '../../core/text';
import type { Parts } from './parts';
import { unrestorableIn } from './unrestorable';

const INHERITED = 'was changed before this chat was forked, which only the original chat can rewind';

/** A message of the user's, or a divider. The chat goes back to how it stood just above it. */
interface Point {
  chat: Chat;
  index: number;
  row: UserRow | BranchRow;
}

export async function planRewind(parts: Parts, chatId: string, index: number): Promise<RewindPlan> {
  const point = await pointAt(parts, chatId, index);
  const records = await recordsSince(parts.edits, point);
  const plan = await planFiles(parts.edits, records);
  const unrestorable = unrestorableIn(records);
  const named = new Set(unrestorable.map(({ path }) => path));
  const files = plan.writes.map(({ file, before, after }) => ({ ...file, action: actionOf(!!before, !!after) }));
  const folders = plan.folders
    .filter(({ folder }) => !files.some(({ uri }) => uri.startsWith(`${folder.uri}/`)))
    .map(({ folder, isCreated }) => ({ path: `${folder.path}/`, action: actionOf(!isCreated, isCreated) }));
  const going = [...files, ...folders].map(({ path, action }) => ({ path, action }));
  const inherited = (await inheritedPaths(parts.edits, point)).map((path) => ({ path, reason: INHERITED }));
  return {
    going: going.toSorted((a, b) => a.path.localeCompare(b.path)),
    staying: [...unrestorable, ...plan.conflicts.filter(({ path }) => !named.has(path)), ...inherited],
    digest: await digestOf(plan),
  };
}

export async function rewind(parts: Parts, wanted: Params<'changes/rewind'>): Promise<Draft | undefined> {
  const { conversation, files } = wanted;
  if (!conversation && files === undefined) throw new Error('Choose the files, the conversation or both.');
  const point = await pointAt(parts, wanted.chatId, wanted.row);
  const { chat, index, row } = point;
  const takeFilesBack = async () => (files === undefined ? undefined : restoreFiles(parts, point, files));

  if (!conversation) await chat.whileIdle(async () => void (await takeFilesBack()));
  else if (row.kind === 'user') await chat.rewind(index, takeFilesBack);
  else await chat.restore(index, takeFilesBack);
  return conversation && row.kind === 'user' ? { text: row.text, attachments: row.attachments } : undefined;
}

/** Returns the id of its record, unless there was nothing to do. */
async function restoreFiles({ edits, ledgers }: Parts, point: Point, shown: string): Promise<string | undefined> {
  async function planAsShown(records: ChangeRecord[]): Promise<UndoPlan> {
    const plan = await planFiles(edits, records);
    if ((await digestOf(plan)) === shown) return plan;
    throw new Error('Files changed after the list was made, so nothing was done. Check the list again.');
  }

  const { chat, row } = point;
  const records = await recordsSince(edits, point);
  const { writes, folders, conflicts } = await planAsShown(records);
  if (writes.length + folders.length === 0) return undefined;
  const staying = new Set(conflicts.map(({ path }) => path));
  const label = {
    chatId: chat.id,
    row: chat.log.state.rowCount,
    title: row.kind === 'user' ? `Rewind to “${oneLine(row.text, 60)}”` : 'Restore an earlier version',
    undoes: records.filter(({ files }) => !files.some(({ path }) => staying.has(path))).map(({ id }) => id),
  };
  const { id } = await edits.apply(label, async () => planAsShown(await recordsSince(edits, point)));
  await ledgers.settled();
  return id;
}

async function pointAt({ chats }: Parts, chatId: string, index: number): Promise<Point> {
  const chat = await chats.get(chatId);
  const row = await readRow(chat.log, index);
  if (row.kind !== 'user' && row.kind !== 'branch') throw new Error('Choose one of your own messages to rewind to.');
  return { chat, index, row };
}

async function recordsSince({ journal }: Edits, { chat, index, row }: Point): Promise<ChangeRecord[]> {
  const own = row.kind === 'branch' ? row.changeId : undefined;
  return (await journal.list(chat.id)).filter((record) => record.row > index || record.id === own);
}

/** A fork has the rows of the chat that it came from, but not its records. */
async function inheritedPaths({ journal }: Edits, { chat, index }: Point): Promise<string[]> {
  const paths = new Set<string>();
  for await (const events of chat.log.readFrom(index)) {
    for (const event of events) {
      if (!('changeId' in event) || !event.changeId || event.row < index) continue;
      if (event.changeId.startsWith(`${chat.id}/`)) continue;
      const { files = [], command } = (await journal.find(event.changeId)) ?? {};
      for (const { path } of [...files, ...(command?.unrestorable ?? [])]) paths.add(path);
    }
  }
  return [...paths];
}

function planFiles(edits: Edits, records: ChangeRecord[]): Promise<UndoPlan> {
  return planUndo(edits, records, { sparesGit: true });
}

async function digestOf({ writes, folders }: Plan): Promise<string> {
  const hashOf = (bytes?: Uint8Array) => bytes && sha256(bytes);
  const files = writes.map(async ({ file, before, after }) => [file.uri, await hashOf(before), await hashOf(after)]);
  return sha256(JSON.stringify([await Promise.all(files), writes.map(({ mode }) => mode), folders]));
}

function actionOf(exists: boolean, willExist: boolean): RewindPlan['going'][number]['action'] {
  return !willExist ? 'remove' : exists ? 'restore' : 'recreate';
}
