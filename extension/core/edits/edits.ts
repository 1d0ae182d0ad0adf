import { messageOf } from '../../../shared/errors';
import { sleep } from '../abort';
import { Serial } from '../serial';
import type { ToolContext } from '../tool';
import type { WorkspacePath } from '../workspace/paths';
import type { Workspace } from '../workspace/workspace';
import type { ChangeLabel, ChangeRecord, CommandLimits } from './change-record';
import type { Journal } from './journal';
import { withMissingFolders, type FileWrite, type Plan } from './plan';
import { settle } from './recovery';
import { carryOut, rollBack } from './writing';

const LOCK_RETRY_MS = 100;
const LOCK_ATTEMPTS = 150;
const NEVER = new AbortController().signal;
const MAKE_ROOM = 'Make room on the disk. The next edit, or a reload, then first puts these files in order.';
const INTERRUPTED = 'The window closed while it ran, so what it changed was not recorded.';

/** What a command was seen to do. */
export type CommandChanges = Plan & CommandLimits;

/** Called before the agent changes these files. What it returns is called afterwards, for a remark to the model. */
export type EditObserver = (
  files: WorkspacePath[],
  context: Pick<ToolContext, 'scope' | 'signal'>,
) => Promise<() => Promise<string | undefined>>;

/** The one engine behind every file change: check, journal the originals, then apply all or nothing. */
export class Edits {
  readonly observers: Set<EditObserver> = new Set();
  /** Told of each transaction that this window adds to the journal or recovers, and so perhaps twice. */
  readonly listeners: Set<(record: ChangeRecord) => void> = new Set();
  private readonly transactions = new Serial();

  constructor(
    readonly workspace: Workspace,
    readonly journal: Journal,
    /** Tells the user what no card can, such as what became of a transaction that a crash left open. */
    readonly report: (message: string) => void,
  ) {}

  /** `plan` is asked once no other transaction runs. The signal can end the wait, but never the writing. */
  async apply(label: ChangeLabel, plan: () => Promise<Plan>, signal: AbortSignal = NEVER): Promise<ChangeRecord> {
    const record = await this.alone(signal, async () => {
      await this.settlePending();
      return this.transact(label, await withMissingFolders(this.workspace, await plan()), signal);
    });
    this.tell(record);
    return record;
  }

  /** Returns the time from which the journal's records were made beside this command. */
  beginCommand(label: ChangeLabel, signal: AbortSignal): Promise<number> {
    return this.alone(signal, async () => {
      await this.journal.runningCommand(label.chatId, label.row).write(label);
      return this.journal.nextTime();
    });
  }

  /** `find` is asked once no transaction runs. Undefined when it finds nothing to record. */
  async endCommand(label: ChangeLabel, find: () => Promise<CommandChanges>): Promise<ChangeRecord | undefined> {
    const record = await this.alone(NEVER, async () => {
      const { writes, folders, unrestorable, gap } = await find();
      const isEmpty = writes.length + folders.length + unrestorable.length === 0 && !gap;
      const added = isEmpty ? undefined : await this.journal.add(label, { writes, folders }, { unrestorable, gap });
      // It is read only for a call that never ended.
      await this.journal.forgetCommand(label.chatId, label.row).catch(() => {});
      return added;
    });
    if (record) this.tell(record);
    return record;
  }

  /** Ends the transaction that a crash left open, if there is one. */
  async recover(): Promise<void> {
    if (await this.journal.pending()) await this.alone(NEVER, () => this.settlePending());
  }

  /** What an interrupted call had changed, and still stands. */
  async changeMadeBy(chatId: string, row: number): Promise<ChangeRecord | undefined> {
    await this.recover();
    const cutOff = await this.journal.runningCommand(chatId, row).read();
    if (cutOff)
      await this.endCommand(cutOff, async () => ({ writes: [], folders: [], unrestorable: [], gap: INTERRUPTED }));
    const made = (await this.journal.list(chatId)).findLast((record) => record.row === row && !record.undoes);
    // Its window may have ended before the listeners had stored what they heard.
    if (made) this.tell(made);
    return made;
  }

  private async transact(label: ChangeLabel, planned: Plan, signal: AbortSignal): Promise<ChangeRecord> {
    const { workspace, journal } = this;
    const record = await journal.begin(label, planned).catch((error: unknown) => {
      throw new Error(`No backup could be stored, so nothing was changed. ${messageOf(error)}`, { cause: error });
    });
    const started: FileWrite[] = [];
    try {
      signal.throwIfAborted();
      const outcome = await carryOut(workspace, planned, started);
      return await journal.commit(record, outcome && { planned, outcome });
    } catch (error) {
      const { problems, lacksRoom } = await rollBack(workspace, { ...planned, writes: started });
      if (lacksRoom) throw new Error([messageOf(error), ...problems, MAKE_ROOM].join(' '), { cause: error });
      // If the storage fails here too, the record stays pending, and is settled before the next transaction.
      await (
        problems.length > 0
          ? journal.commit({ ...record, isPartial: true }).then((kept) => this.tell(kept))
          : journal.discard(record)
      ).catch(() => {});
      if (error === signal.reason) throw error;
      const state = problems.length > 0 ? `${problems.join(' ')} Its backup is kept.` : 'Nothing was changed.';
      throw new Error(`${messageOf(error)} ${state}`, { cause: error });
    }
  }

  private async settlePending(): Promise<void> {
    const record = await this.journal.pending();
    if (!record) return;
    const message = await settle(this.workspace, this.journal, record).catch((error: unknown) => {
      const state = `“${record.title}” is unfinished, and no other edit can be made until that is mended.`;
      throw new Error(`${state} ${messageOf(error)}`, { cause: error });
    });
    if (message) this.report(message);
    const kept = await this.journal.find(record.id);
    if (kept) this.tell(kept);
  }

  private tell(record: ChangeRecord): void {
    for (const listener of this.listeners) listener(record);
  }

  /** One at a time, across windows too. */
  private alone<Value>(signal: AbortSignal, work: () => Promise<Value>): Promise<Value> {
    return new Promise((resolve, reject) => {
      const leave = () => reject(signal.reason);
      signal.addEventListener('abort', leave);
      const start = async () => {
        signal.removeEventListener('abort', leave);
        const release = await this.lock(signal);
        return work().finally(() => release().catch(() => {}));
      };
      this.transactions.run(start).then(resolve, reject);
    });
  }

  private async lock(signal: AbortSignal): Promise<() => Promise<void>> {
    for (let attempt = 0; attempt < LOCK_ATTEMPTS; attempt++) {
      signal.throwIfAborted();
      const release = await this.journal.lock();
      if (release) return release;
      await sleep(LOCK_RETRY_MS, signal);
    }
    throw new Error('Another window is changing files in this workspace. Try again in a moment.');
  }
}
