import type { Notify } from '../../../shared/contract';
import type { ChangeRecord } from '../../core/edits/change-record';
import { CHATS_IN_MEMORY, RECORDS_IN_MEMORY, type Journal } from '../../core/edits/journal';
import { JsonFile } from '../../core/log/json-file';
import type { Storage } from '../../core/log/storage';
import { RecentlyUsed } from '../../core/recently-used';
import { Serial } from '../../core/serial';
import type { Ledger } from './ledger';
import { NO_CHANGES, summary, type Summary } from './summary';

interface Parts {
  journal: Journal;
  storage: Storage;
  notify: Notify;
  logError(error: unknown): void;
}

/** The two are forgotten together: only a summary that differs from the stored one shows that its ledger is behind. */
interface Known {
  ledger?: Ledger;
  summary?: Promise<Summary>;
}

/** Keeps each chat's ledger and its stored summary in step with the journal, and tells the views. */
export class Ledgers {
  private readonly known = new RecentlyUsed<Known>(
    { most: CHATS_IN_MEMORY, size: RECORDS_IN_MEMORY, sizeOf: ({ ledger }) => ledger?.records.size ?? 0 },
    () => ({}),
  );
  /** These could not be read again, so they stay. */
  private readonly unsaved = new Map<string, Summary>();
  private readonly updates = new Serial();

  constructor(private readonly parts: Parts) {}

  /** One small read at first, and from memory after that. */
  summaryOf(chatId: string): Promise<Summary> {
    return (this.known.get(chatId).summary ??= this.read(chatId));
  }

  note(record: ChangeRecord): void {
    const adding = this.updates.run(async () => {
      const ledger = this.known.get(record.chatId).ledger ?? (await this.load(record.chatId));
      ledger.add(record);
      if (!(await this.publish(record.chatId, ledger))) this.announce(record.chatId);
    });
    adding.catch(this.parts.logError);
  }

  /** Reads the journal again, to which another window may have added. */
  refresh(chatId: string): Promise<Ledger> {
    return this.updates.run(async () => {
      const ledger = await this.load(chatId);
      await this.publish(chatId, ledger);
      return ledger;
    });
  }

  /** One small read, unless another window has changed the chat's summary. */
  catchUp(chatId: string): Promise<void> {
    return this.updates.run(async () => {
      const [known, stored] = await Promise.all([this.summaryOf(chatId), this.fileOf(chatId).read()]);
      if (JSON.stringify(known) !== JSON.stringify(stored ?? NO_CHANGES))
        await this.publish(chatId, await this.load(chatId));
    });
  }

  /** Resolves once every record noted so far is in its stored summary. */
  settled(): Promise<void> {
    return this.updates.run(async () => {});
  }

  announce(chatId: string): void {
    this.parts.notify('changes/changed', { chatId });
  }

  private async read(chatId: string): Promise<Summary> {
    return this.unsaved.get(chatId) ?? (await this.fileOf(chatId).read().catch(this.parts.logError)) ?? NO_CHANGES;
  }

  private async load(chatId: string): Promise<Ledger> {
    const [{ Ledger }, records] = await Promise.all([import('./ledger'), this.parts.journal.list(chatId)]);
    const ledger = new Ledger(records);
    this.known.get(chatId).ledger = ledger;
    return ledger;
  }

  /** False when the summary is as it was. */
  private async publish(chatId: string, ledger: Ledger): Promise<boolean> {
    const fresh = ledger.summarize();
    if (JSON.stringify(fresh) === JSON.stringify(await this.summaryOf(chatId))) return false;
    this.known.get(chatId).summary = Promise.resolve(fresh);
    this.unsaved.set(chatId, fresh);
    await this.fileOf(chatId)
      .write(fresh)
      .then(() => this.unsaved.delete(chatId), this.parts.logError);
    this.parts.notify('changes/changed', { chatId, summary: fresh.shown });
    return true;
  }

  private fileOf(chatId: string): JsonFile<Summary> {
    return new JsonFile(this.parts.storage, `changes/summaries/${chatId}.json`, summary);
  }
}
