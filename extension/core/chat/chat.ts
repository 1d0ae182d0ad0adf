import type { Attachment } from '../../../shared/attachments';
import { isRunning, type Activity, type ChatStatus } from '../../../shared/chats';
import type { Selection } from '../../../shared/models';
import type { RowBatch } from '../../../shared/rows';
import { unlessAborted } from '../abort';
import { runTurn } from '../agent/loop';
import type { Capabilities, Decision, Turn } from '../agent/turn';
import { noticeFor } from '../failure';
import { folderOf } from '../log/chat-header';
import { ChatLog } from '../log/chat-log';
import type { Storage } from '../log/storage';
import type { Model } from '../model';
import { Recorder } from './recorder';
import { RowFeed } from './row-feed';
import { ActiveElsewhere, WriteLease } from './write-lease';

export interface ChatServices {
  storage: Storage;
  /** May ask the user for a key. Throws a `Failure` when the model cannot be used. */
  resolveModel(selection: Selection, signal: AbortSignal): Promise<Model>;
  capabilities(): Capabilities;
  sleep(milliseconds: number, signal: AbortSignal): Promise<void>;
}

export interface ChatListener {
  status(status: ChatStatus): void;
  rows(batch: RowBatch): void;
  /** Another window wrote to the chat, so rows that were read before may be stale. */
  replaced(chatId: string): void;
}

/** One chat in this window, and the turn that it is running. */
export class Chat {
  readonly feed: RowFeed;
  private readonly recorder: Recorder;
  private readonly lease: WriteLease;
  private readonly approvals = new Map<number, (decision: Decision) => void>();
  private activity: Activity = { kind: 'idle' };
  private stopper?: AbortController;
  private running: Promise<void> = Promise.resolve();

  private constructor(
    readonly id: string,
    readonly log: ChatLog,
    private readonly services: ChatServices,
    private readonly listener: ChatListener,
  ) {
    this.feed = new RowFeed(log, (batch) => listener.rows({ chatId: id, ...batch }));
    this.recorder = new Recorder(log, this.feed);
    this.lease = new WriteLease(services.storage, `${folderOf(id)}/lock`, log, () => {
      this.recorder.forgetConversation();
      listener.replaced(id);
    });
    log.onProblemChanged = () => this.announce();
  }

  static async open(id: string, services: ChatServices, listener: ChatListener): Promise<Chat> {
    return new Chat(id, await ChatLog.open(services.storage, id), services, listener);
  }

  get status(): ChatStatus {
    const { title, selection } = this.log.state;
    const storageProblem = this.log.problem && `This chat could not be saved: ${this.log.problem}`;
    return { id: this.id, title, selection, activity: this.activity, storageProblem };
  }

  /** Resolves once the message is in the transcript. The turn goes on from there. */
  async send(text: string, attachments: Attachment[]): Promise<void> {
    if (!text.trim()) throw new Error('The message is empty.');
    const signal = await this.openTurn();
    this.recorder.record({ type: 'user', row: this.log.state.rowCount, text, attachments });
    this.running = this.run(signal);
  }

  /** Retry and Continue. */
  async resume(): Promise<void> {
    if (!this.log.state.endsWithRemedy) throw new Error('There is nothing to retry in this chat.');
    const signal = await this.openTurn();
    this.running = this.run(signal);
  }

  stop(): void {
    this.stopper?.abort();
  }

  /** Resolves once the current turn, if there is one, has ended and been saved. */
  settled(): Promise<void> {
    return this.running;
  }

  decide(row: number, decision: Decision): void {
    const answer = this.approvals.get(row);
    if (!answer) throw new Error('This request is no longer waiting for an answer.');
    this.approvals.delete(row);
    this.setActivity({ kind: 'tools' });
    answer(decision);
  }

  async select(selection: Selection): Promise<void> {
    await this.lease.enter();
    this.recorder.record({ type: 'selected', selection });
    this.announce();
    await this.lease.leave();
  }

  /** Ends a turn that a closed window left open. While another window still runs it, the activity is `elsewhere`. */
  async recover(): Promise<void> {
    // A message may be sent at any await here. Its turn then closes the old one, and owns the activity.
    const isFree = () => !isRunning(this.activity);
    const isStale = this.log.state.turnOpen || this.activity.kind === 'elsewhere';
    if (!isStale || this.log.isNewerFormat || !isFree()) return;
    try {
      await this.lease.enter();
    } catch (error) {
      if (!(error instanceof ActiveElsewhere)) throw error;
      if (isFree()) this.setActivity({ kind: 'elsewhere' });
      return;
    }
    try {
      if (isFree()) await this.recorder.closeInterruptedTurn();
      if (isFree()) this.setActivity({ kind: 'idle' });
    } finally {
      await this.lease.leave();
    }
  }

  private async openTurn(): Promise<AbortSignal> {
    if (isRunning(this.activity)) throw new Error('The agent is still working. Stop it, or wait for it to finish.');
    const before = this.activity;
    this.stopper = new AbortController();
    this.setActivity({ kind: 'preparing' });
    try {
      await this.lease.enter();
      await this.recorder.closeInterruptedTurn().catch(async (error: unknown) => {
        await this.lease.leave();
        throw error;
      });
    } catch (error) {
      this.setActivity(before);
      throw error;
    }
    this.recorder.record({ type: 'turn-started' });
    return this.stopper.signal;
  }

  private async run(signal: AbortSignal): Promise<void> {
    const { rowCount, selection } = this.log.state;
    this.announce();
    try {
      const model = await unlessAborted(this.services.resolveModel(selection, signal), signal);
      await runTurn(await this.turnWith(model, signal));
    } catch (error) {
      if (!signal.aborted) this.recorder.notify(noticeFor(error));
      else if (this.log.state.rowCount === rowCount) {
        this.recorder.notify({ level: 'info', title: 'Stopped before the model answered.', remedy: 'retry' });
      }
    }
    this.recorder.record({ type: 'turn-ended' });
    this.activity = { kind: 'idle' };
    this.announce();
    await this.lease.leave();
  }

  private async turnWith(model: Model, signal: AbortSignal): Promise<Turn> {
    const shown = new Set<string>();
    return {
      model,
      signal,
      conversation: await this.recorder.loadConversation(),
      log: this.log,
      capabilities: () => this.services.capabilities(),
      setActivity: (activity) => this.setActivity(activity),
      ask: (row) => this.ask(row, signal),
      wait: (milliseconds) => this.services.sleep(milliseconds, signal),
      notify: (notice) => {
        if (!shown.has(notice.title)) this.recorder.notify(notice);
        shown.add(notice.title);
      },
      record: (event) => {
        this.recorder.record(event);
        if (event.type === 'reply-ended') this.keepModel(model);
      },
    };
  }

  /** Once a model has answered, the chat stays with it, whatever becomes of the default. */
  private keepModel({ id }: Model): void {
    const { selection } = this.log.state;
    if (selection.model !== undefined) return;
    this.recorder.record({ type: 'selected', selection: { ...selection, model: id } });
  }

  private ask(row: number, signal: AbortSignal): Promise<Decision> {
    const decision = new Promise<Decision>((resolve) => this.approvals.set(row, resolve));
    this.setActivity({ kind: 'approval' });
    return unlessAborted(decision, signal).finally(() => this.approvals.delete(row));
  }

  private setActivity(activity: Activity): void {
    this.activity = activity;
    this.listener.status(this.status);
  }

  /** Posts the status, after the rows that it speaks of. */
  private announce(): void {
    this.feed.flush();
    this.listener.status(this.status);
  }
}
