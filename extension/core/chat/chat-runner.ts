import type { Activity, Attention, ChatStatus } from '../../../shared/chats';
import { messageOf } from '../../../shared/errors';
import type { ChatEvent } from '../../../shared/events';
import type { RowBatch } from '../../../shared/rows';
import { unlessAborted } from '../abort';
import type { Edits } from '../edits/edits';
import { folderOf } from '../log/chat-header';
import type { ChatLog } from '../log/chat-log';
import { replacedRows } from '../log/log-state';
import type { Storage } from '../log/storage';
import { Throttle } from '../throttle';
import { activeSkill } from './active-skill';
import { NotWaiting, type Approvals } from './approvals';
import type { MessageQueue, QueuedMessage } from './message-queue';
import { Recorder } from './recorder';
import { BATCH_MS, RowFeed } from './row-feed';
import { Run, type AgentServices } from './run';
import { ActiveElsewhere, notSaved, WriteLease } from './write-lease';

export interface ChatServices extends AgentServices {
  storage: Storage;
  changeMadeBy: Edits['changeMadeBy'];
}

export interface ChatListener {
  status(status: ChatStatus): void;
  rows(batch: RowBatch): void;
  attention(attention: Attention): void;
  /** Another window wrote to the chat, so rows that were read before may be stale. */
  replaced(chatId: string): void;
  /** Each event as it is recorded. The turn waits for this, so it must be quick, and must not throw. */
  event?(chatId: string, event: ChatEvent): void;
}

const LONGEST_SAVE_MS = 10_000;
/** A quick run goes through these many times a second. */
const PASSING = new Set<Activity['kind']>(['requesting', 'streaming', 'calling', 'writing', 'tools']);

/** Gives a chat one run at a time, under its write lease, and tells the listener how it stands. */
export class ChatRunner {
  readonly feed: RowFeed;
  readonly recorder: Recorder;
  private readonly lease: WriteLease;
  private readonly statusPosts = new Throttle(() => this.listener.status(this.status));
  private activity: Activity = { kind: 'idle' };
  /** Why an interrupted turn could not be closed. */
  private recoveryProblem?: string;
  private run?: Run;
  private startedAt = 0;
  private running: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly id: string,
    private readonly log: ChatLog,
    private readonly queue: MessageQueue,
    private readonly services: ChatServices,
    private readonly listener: ChatListener,
  ) {
    this.feed = new RowFeed(log, (batch) => listener.rows({ chatId: id, ...batch }));
    this.recorder = new Recorder(
      log,
      this.feed,
      (row) => services.changeMadeBy(id, row),
      (event) => listener.event?.(id, event),
    );
    this.lease = new WriteLease(services.storage, `${folderOf(id)}/lock`, log, async (isLogChanged) => {
      await queue.reload();
      if (!isLogChanged) return;
      this.recorder.forgetConversation();
      listener.replaced(id);
    });
    log.onProblemChanged = () => this.announce();
  }

  get status(): ChatStatus {
    const { id, log } = this;
    const { title, selection, plan, planReply } = log.state;
    const activity: Activity = log.isNewerFormat && !this.run ? { kind: 'read-only' } : this.activity;
    const storageProblem = log.problem ? notSaved(log.problem) : this.recoveryProblem;
    return {
      id,
      title,
      selection,
      skill: activeSkill(selection),
      activity,
      elapsedMs: this.run && Date.now() - this.startedAt,
      plan,
      planReply,
      replaced: replacedRows(log.state),
      queue: this.queue.previews,
      storageProblem,
    };
  }

  /** The calls that wait for the user. Throws when the chat is not running. */
  get approvals(): Approvals {
    if (!this.run) throw this.activity.kind === 'elsewhere' ? new ActiveElsewhere() : new NotWaiting();
    return this.run.approvals;
  }

  get isRunning(): boolean {
    return this.run !== undefined;
  }

  get isAsking(): boolean {
    return this.activity.kind === 'question';
  }

  passOverQuestions(): void {
    this.run?.approvals.passOverQuestions();
  }

  stop(): void {
    this.run?.stop();
  }

  /** Resolves once the current run, if there is one, has ended and been saved. */
  async settled(): Promise<void> {
    await this.running;
  }

  /** Stops the chat and removes its files for good. */
  async erase(): Promise<void> {
    this.stop();
    await this.settled();
    await this.lease.during(async () => {
      this.log.discardUnsaved();
      await this.services.storage.remove(folderOf(this.id));
    });
  }

  /**
   * Ends a turn that a closed window left open, and saves what could not be saved before. The status tells how it went:
   * while another window still runs the chat, the activity is `elsewhere`.
   */
  async recover(): Promise<void> {
    const { activity, storageProblem } = this.status;
    if (this.run) return storageProblem ? this.save() : undefined;
    const isStale = this.log.state.turnOpen || activity.kind === 'elsewhere' || storageProblem !== undefined;
    if (!isStale || this.log.isNewerFormat) return;
    // A message may be sent at any await here. Its run then closes the old turn, and owns the activity.
    try {
      await this.asWriter(async () => {
        if (!this.run) await this.recorder.closeInterruptedTurn();
        this.recoveryProblem = undefined;
      });
    } catch (error) {
      if (error instanceof ActiveElsewhere) return;
      if (!this.log.isNewerFormat) this.recoveryProblem = messageOf(error);
    }
    if (!this.run) this.setActivity({ kind: 'idle' });
  }

  /** For work outside a run's own. */
  async asWriter<Value>(work: () => Promise<Value>): Promise<Value> {
    try {
      return await this.lease.during(work);
    } catch (error) {
      if (error instanceof ActiveElsewhere && !this.run) this.setActivity({ kind: 'elsewhere' });
      throw error;
    }
  }

  /** Resolves once what `open` recorded is stored, and rejects if it threw. The run goes on with `proceed`. */
  start(
    open: (run: Run) => void | Promise<void>,
    proceed: (run: Run) => Promise<void> = (run) => run.takeTurns(),
  ): Promise<void> {
    if (this.run) return Promise.reject(new Error('The agent is still working. Stop it, or wait for it to finish.'));
    const run = (this.run = this.createRun());
    this.startedAt = Date.now();
    this.setActivity({ kind: 'preparing' });
    return new Promise((resolve, reject) => {
      const work = this.lease.during(async () => {
        await this.recorder.closeInterruptedTurn();
        this.recoveryProblem = undefined;
        await open(run);
        this.announce();
        const stored = this.save().then(resolve);
        await proceed(run);
        this.endRun({ kind: 'idle' });
        await stored;
      });
      this.running = work.catch((error: unknown) => {
        this.endRun({ kind: error instanceof ActiveElsewhere ? 'elsewhere' : 'idle' });
        reject(error);
      });
    });
  }

  /** Moves messages from the queue to the log. A crash in between leaves them in both, never in neither. */
  admit(messages: QueuedMessage[]): boolean {
    if (messages.length === 0) return false;
    for (const message of messages) this.recorder.recordMessage(message);
    this.announce();
    // The log reports a storage that fails.
    this.log
      .flush()
      .then(() => this.queue.save())
      .catch(() => {});
    return true;
  }

  /** Posts the status, after the rows that it speaks of. */
  announce(): void {
    this.feed.flush();
    this.statusPosts.run();
  }

  /** Never rejects: the log reports a storage that fails. */
  private save(): Promise<void> {
    return unlessAborted(this.log.flush(), AbortSignal.timeout(LONGEST_SAVE_MS)).catch(() => {});
  }

  private createRun(): Run {
    const { id, log, recorder } = this;
    return new Run(this.services, {
      chatId: id,
      log,
      recorder,
      setActivity: (activity) => this.setActivity(activity),
      save: () => this.save(),
      admitSteering: () => void this.admit(this.queue.takeSteering()),
      admitNext: () => {
        this.startedAt = Date.now();
        return this.admit(this.queue.takeNext());
      },
      callAttention: (kind, text) => this.listener.attention({ chatId: id, chatTitle: log.state.title, kind, text }),
    });
  }

  private endRun(activity: Activity): void {
    this.run = undefined;
    this.setActivity(activity);
  }

  private setActivity(activity: Activity): void {
    const isPassing = [this.activity, activity].every(({ kind }) => PASSING.has(kind));
    this.activity = activity;
    if (isPassing) this.statusPosts.request(BATCH_MS);
    else this.announce();
  }
}
