import * as z from 'zod';
import { concatBytes } from '../bytes';
import { sha256 } from '../hash';
import { JsonFile } from '../log/json-file';
import type { Storage } from '../log/storage';
import { RecentlyUsed } from '../recently-used';
import {
  changeId,
  changeRecord,
  type ChangeLabel,
  type ChangeRecord,
  type CommandLimits,
  type RecordedFile,
  type Side,
} from './change-record';
import type { Plan } from './plan';

const FOLDER = 'changes';
/** Holds the record of the one transaction that may be under way. */
const PENDING = `${FOLDER}/pending`;
const RECORDS_AT_ONCE = 32;
/** The records of other chats are read from storage again. */
export const CHATS_IN_MEMORY: number = 8;
export const RECORDS_IN_MEMORY: number = 300;

const runningCommand = changeRecord.pick({ chatId: true, row: true, title: true });

/** Gives the exact bytes of a side, or throws. */
export type Backup = (side: Side | undefined) => Promise<Uint8Array | undefined>;

/** Every transaction in a workspace, with the bytes of each file before and after it. */
export class Journal {
  private readonly known = new RecentlyUsed<Map<string, ChangeRecord>>(
    { most: CHATS_IN_MEMORY, size: RECORDS_IN_MEMORY, sizeOf: ({ size }) => size },
    () => new Map(),
  );
  private lastTime = 0;

  constructor(private readonly storage: Storage) {}

  /** Undefined while another window holds it. */
  lock(): ReturnType<Storage['lock']> {
    return this.storage.lock(`${FOLDER}/lock`);
  }

  /** Oldest first. Without `chatId`, those of every chat, deleted ones too. */
  async list(chatId?: string, since = 0): Promise<ChangeRecord[]> {
    const chats = chatId
      ? [chatId]
      : (await this.storage.list(FOLDER)).filter((name) => z.uuid().safeParse(name).success);
    const names = chats.map(async (chat) =>
      (await this.storage.list(`${FOLDER}/${chat}`)).map((name) => `${chat}/${name}`),
    );
    const ids = (await Promise.all(names)).flat().filter((id) => timeOf(id) >= since);
    const records: (ChangeRecord | undefined)[] = [];
    for (let start = 0; start < ids.length; start += RECORDS_AT_ONCE) {
      records.push(...(await Promise.all(ids.slice(start, start + RECORDS_AT_ONCE).map((id) => this.find(id)))));
    }
    return records.filter((record) => record !== undefined).sort((a, b) => a.at - b.at);
  }

  async find(id: string): Promise<ChangeRecord | undefined> {
    if (!changeId.safeParse(id).success) return undefined;
    const known = this.known.get(chatOf(id));
    const record = known.get(id) ?? (await this.fileIn(folderOf(id)).read());
    if (record) known.set(id, record);
    return record;
  }

  async backupOf({ id, title }: ChangeRecord): Promise<Backup> {
    const all = await this.storage.read(backupPath(id));
    return async (side) => {
      if (!side) return undefined;
      const bytes = all?.subarray(side.start, side.start + side.length);
      if (bytes && (await sha256(bytes)) === side.hash) return bytes;
      throw new Error(`The backup of “${title}” is ${all ? 'damaged' : 'gone'}.`);
    };
  }

  /** The records stay, so that a rewind past them can say what it cannot restore. */
  async removeBackups(records: ChangeRecord[]): Promise<void> {
    for (const { id, title } of records) {
      const isNewer = await this.fileIn(folderOf(id)).isNewer();
      if (isNewer) throw new Error(`A newer Outrigger recorded “${title}”. Update to remove its backup.`);
    }
    // The bytes go first: that makes room on a full disk, and no crash leaves a backup that is called removed.
    for (const { id } of records) await this.storage.remove(backupPath(id));
    for (const record of records) if (!record.isBackupRemoved) await this.save({ ...record, isBackupRemoved: true });
  }

  /** Stores all that a rollback needs. Call it with the lock, before any file changes. */
  async begin(label: ChangeLabel, plan: Plan): Promise<ChangeRecord> {
    const { record, backup } = await this.draft(label, plan);
    try {
      await this.fileIn(PENDING).write(record);
      await this.storage.write(backupPath(record.id), backup);
    } catch (error) {
      // What did get stored would take up room, and pass for an edit that a crash cut short.
      await this.discard(record).catch(() => {});
      throw error;
    }
    return record;
  }

  /** `revision` is for files that came out otherwise than planned. */
  async commit(record: ChangeRecord, revision?: { planned: Plan; outcome: Plan }): Promise<ChangeRecord> {
    const packed = revision && (await pack(revision.outcome, revision.planned));
    if (packed) await this.storage.write(backupPath(record.id), packed.backup);
    const saved = await this.save({ ...record, files: packed?.files ?? record.files });
    // The record is what counts. The next transaction sees it, and clears this.
    await this.storage.remove(PENDING).catch(() => {});
    return saved;
  }

  /** Stores changes that a command has already made. Call it with the lock. */
  async add(label: ChangeLabel, plan: Plan, command: CommandLimits): Promise<ChangeRecord> {
    const { record, backup } = await this.draft(label, plan);
    try {
      await this.storage.write(backupPath(record.id), backup);
      return await this.save({ ...record, command });
    } catch (error) {
      await this.storage.remove(folderOf(record.id)).catch(() => {});
      throw error;
    }
  }

  /** Exists while a command runs, so that a crash leaves a trace. */
  runningCommand(chatId: string, row: number): JsonFile<ChangeLabel> {
    return new JsonFile(this.storage, runningPath(chatId, row), runningCommand);
  }

  forgetCommand(chatId: string, row: number): Promise<void> {
    return this.storage.remove(runningPath(chatId, row));
  }

  /** Later than every record of this window so far. */
  nextTime(): number {
    return (this.lastTime = Math.max(Date.now(), this.lastTime + 1));
  }

  async discard({ id }: ChangeRecord): Promise<void> {
    await this.storage.remove(folderOf(id));
    await this.storage.remove(PENDING);
  }

  /** A transaction that began and has not ended. */
  async pending(): Promise<ChangeRecord | undefined> {
    const record = await this.fileIn(PENDING).read();
    if (record && (await this.find(record.id))) return undefined;
    const isNewer = await this.fileIn(PENDING).isNewer();
    if (isNewer) throw new Error('A newer Outrigger left an edit unfinished here. Update to go on.');
    return record;
  }

  private async draft(label: ChangeLabel, plan: Plan): Promise<{ record: ChangeRecord; backup: Uint8Array }> {
    const at = this.nextTime();
    const { files, backup } = await pack(plan);
    const folders = plan.folders.map(({ folder: { uri, path }, isCreated }) => ({ uri, path, isCreated }));
    const id = `${label.chatId}/${at}-${crypto.randomUUID().slice(0, 8)}`;
    return { record: { ...label, id, at, files, folders }, backup };
  }

  private async save(record: ChangeRecord): Promise<ChangeRecord> {
    await this.fileIn(folderOf(record.id)).write(record);
    this.known.get(chatOf(record.id)).set(record.id, record);
    return record;
  }

  private fileIn(folder: string): JsonFile<ChangeRecord> {
    return new JsonFile(this.storage, `${folder}/record.json`, changeRecord);
  }
}

function folderOf(id: string): string {
  return `${FOLDER}/${id}`;
}

function chatOf(id: string): string {
  return id.slice(0, id.indexOf('/'));
}

function timeOf(id: string): number {
  return parseInt(id.slice(id.indexOf('/') + 1));
}

function runningPath(chatId: string, row: number): string {
  return `${FOLDER}/running/${chatId}-${row}.json`;
}

function backupPath(id: string): string {
  return `${folderOf(id)}/backup`;
}

/**
 * One file for all sides, since each write can take a browser tens of milliseconds. The sides of an `earlier` packing keep
 * their places, so that its record stays true until the new one is stored.
 */
async function pack({ writes }: Plan, earlier?: Plan): Promise<{ files: RecordedFile[]; backup: Uint8Array }> {
  const sides = new Map<string, Side>();
  const parts: Uint8Array[] = [];
  let size = 0;

  async function add(bytes: Uint8Array | undefined): Promise<Side | undefined> {
    if (!bytes) return undefined;
    const hash = await sha256(bytes);
    if (!sides.has(hash)) {
      sides.set(hash, { hash, start: size, length: bytes.length });
      parts.push(bytes);
      size += bytes.length;
    }
    return sides.get(hash);
  }

  for (const bytes of earlier?.writes.flatMap(({ before, after }) => [before, after]) ?? []) await add(bytes);
  const files: RecordedFile[] = [];
  for (const { file, before, after, mode, previousMode, movedFrom, doubt } of writes) {
    const both = { before: await add(before), after: await add(after) };
    files.push({ uri: file.uri, path: file.path, ...both, mode, previousMode, movedFrom, doubt });
  }
  return { files, backup: concatBytes(parts) };
}
