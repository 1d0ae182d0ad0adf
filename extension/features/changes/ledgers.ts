import type { Notify } from '../../../shared/contract';
import type { ChangeRecord } from '../../core/edits/change-record';
import type { Journal } from '../../core/edits/journal';
import { JsonFile } from '../../core/log/json-file';
import type { Storage } from '../../core/log/storage';
import { Serial } from '../../core/serial';
import type { Ledger } from './ledger';
import { NO_CHANGES, summary, type Summary } from './summary';

interface Parts {
  journal: Journal;
  storage: Storage;
  notify: Notify;
  logError(error: unknown): void;
}

/** Keeps each chat's ledger and its stored summary in step with the journal, and tells the views. */
export class Ledgers {
  private readonly ledgers = new Map<string, Ledger>();
  private readonly summaries = new Map<string, Promise<Summary>>();
  private readonly updates = new Serial();

  constructor(private readonly parts: Parts) {}

  /** One small read at first, and from memory after that. */
  summaryOf(chatId: string): Promise<Summary> {
    let known = this.summaries.get(chatId);
    if (!known) {
      const stored = this.fileOf(chatId).read().catch(this.parts.logError);
      this.summaries.set(chatId, (known = stored.then((found) => found ?? NO_CHANGES)));
    }
    return known;
  }

  note(record: ChangeRecord): void {
    const adding = this.updates.run(async () => {
      const ledger = this.ledgers.get(record.chatId) ?? (await this.load(record.chatId));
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

  private async load(chatId: string): Promise<Ledger> {
    const [{ Ledger }, records] = await Promise.all([import('./ledger'), this.parts.journal.list(chatId)]);
    const ledger = new Ledger(records);
    this.ledgers.set(chatId, ledger);
    return ledger;
  }

  /** False when the summary is as it was. */
  private async publish(chatId: string, ledger: Ledger): Promise<boolean> {
    const fresh = ledger.summarize();
    if (JSON.stringify(fresh) === JSON.stringify(await this.summaryOf(chatId))) return false;
    this.summaries.set(chatId, Promise.resolve(fresh));
    await this.fileOf(chatId).write(fresh).catch(this.parts.logError);
    this.parts.notify('changes/changed', { chatId, summary: fresh.shown });
    return true;
  }

  private fileOf(chatId: string): JsonFile<Summary> {
    return new JsonFile(this.parts.storage, `changes/summaries/${chatId}.json`, summary);
  }
}
