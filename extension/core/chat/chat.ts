import type { Attachment } from '../../../shared/attachments';
import type { Activity, Attention, ChatStatus } from '../../../shared/chats';
import { messageOf } from '../../../shared/errors';
import type { NewEvent } from '../../../shared/events';
import type { Selection } from '../../../shared/models';
import type { Scope } from '../../../shared/permissions';
import type { RowBatch, UserRow } from '../../../shared/rows';
import { unlessAborted } from '../abort';
import type { Turn } from '../agent/turn';
import type { Edits } from '../edits/edits';
import { folderOf } from '../log/chat-header';
import { ChatLog } from '../log/chat-log';
import { replacedRows } from '../log/log-state';
import type { Storage } from '../log/storage';
import { TITLE_LENGTH } from '../log/title';
import { oneLine } from '../text';
import { Throttle } from '../throttle';
import type { Tool } from '../tool';
import { NotWaiting, type Approvals } from './approvals';
import { MessageQueue, type QueuedMessage } from './message-queue';
import { findQuestion } from './read-rows';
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
}

const LONGEST_SAVE_MS = 10_000;
/** A quick run goes through these many times a second. */
const PASSING = new Set<Activity['kind']>(['requesting', 'streaming', 'calling', 'writing', 'tools']);

/** One chat in this window: all that the user can do to it. */
export class Chat {
  readonly feed: RowFeed;
  private readonly recorder: Recorder;
  private readonly lease: WriteLease;
  private readonly statusPosts = new Throttle(() => this.listener.status(this.status));
  private activity: Activity = { kind: 'idle' };
  /** Why an interrupted turn could not be closed. */
  private recoveryProblem?: string;
  private run?: Run;
  private startedAt = 0;
  private running: Promise<unknown> = Promise.resolve();

  private constructor(
    readonly id: string,
    readonly log: ChatLog,
    private readonly queue: MessageQueue,
    private readonly services: ChatServices,
    private readonly listener: ChatListener,
  ) {
    this.feed = new RowFeed(log, (batch) => listener.rows({ chatId: id, ...batch }));
    this.recorder = new Recorder(log, this.feed, (row) => services.changeMadeBy(id, row));
    this.lease = new WriteLease(services.storage, `${folderOf(id)}/lock`, log, async (isLogChanged) => {
      await queue.reload();
      if (!isLogChanged) return;
      this.recorder.forgetConversation();
      listener.replaced(id);
    });
    log.onProblemChanged = () => this.announce();
  }

  static async open(id: string, services: ChatServices, listener: ChatListener): Promise<Chat> {
    const queue = new MessageQueue(services.storage, id);
    const [log] = await Promise.all([ChatLog.open(services.storage, id), queue.reload()]);
    return new Chat(id, log, queue, services, listener);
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

  /** Resolves once the message is in the transcript, and stored. The turn goes on from there. */
  async send(text: string, attachments: Attachment[]): Promise<void> {
    assertNotBlank(text);
    const wasEmpty = this.log.state.rowCount === 0;
    await this.start(() => {
      // Windows that share their storage also share their new chat, until one of them uses it.
      if (wasEmpty && this.log.state.rowCount > 0) {
        throw new Error('Another window has started this chat. Send again to join it, or start a new chat.');
      }
      this.recordMessage({ text, attachments });
    });
  }

  /** Approves the current plan, or the last reply as one, and sets the agent to work on it with this message. */
  async proceed(row: number, text: string): Promise<void> {
    await this.start(() => {
      const { plan, planReply, selection } = this.log.state;
      const isCurrent = plan?.row === row ? !plan.isApproved : planReply === row;
      if (!isCurrent) throw new Error('This plan is no longer the one that waits for you.');
      this.recorder.record({ type: 'selected', selection: { ...selection, mode: 'agent' } });
      this.recordMessage({ text, attachments: [], proceeds: row });
    });
  }

  /** Retry and Continue. */
  async resume(): Promise<void> {
    // Asked with the lock, since another window may have continued it already.
    await this.start(() => {
      if (!this.log.state.endsWithRemedy) throw new Error('There is nothing to retry in this chat.');
    });
  }

  /** Sends the user's message at or before `row` again, as `text` if given. What followed it is set aside. */
  async resend(row: number, text?: string): Promise<void> {
    if (text !== undefined) assertNotBlank(text);
    await this.start(async () => {
      const [index, question] = await findQuestion(this.log, row);
      await this.recorder.branch(index, text === undefined ? 'regenerated' : 'edited');
      this.recordMessage({ ...question, text: text ?? question.text });
    });
  }

  /** Goes back to the chat as it stood before the branch in `row`. `restoreFiles` returns the record of what it did. */
  async restore(row: number, restoreFiles?: () => Promise<string | undefined>): Promise<void> {
    if (!this.log.state.branches.some((branch) => branch.row === row))
      throw new Error('There is nothing to restore here.');
    await this.whileIdle(async () => this.recorder.branch(row, 'restored', await restoreFiles?.()));
  }

  /** Goes back to the chat as it stood before the user's message in `row`, and sends nothing. */
  async rewind(row: number, restoreFiles?: () => Promise<string | undefined>): Promise<void> {
    await this.whileIdle(async () => {
      const [index] = await findQuestion(this.log, row);
      await this.recorder.branch(index, 'rewound', await restoreFiles?.());
    });
  }

  /** Does some work while no turn can run, in this window or another. Throws if one is running. */
  whileIdle(work: () => Promise<void>): Promise<void> {
    return this.start(work, async () => {});
  }

  /** Passes a call of the user's own through the gate. Resolves once it has begun. */
  callByHand(tool: Tool, input: object): Promise<void> {
    return this.start(
      () => this.recorder.record({ type: 'turn-started' }),
      (run) => run.callByHand(tool, input),
    );
  }

  /** Work between turns that needs the model. Resolves once it is done. Messages sent meanwhile then follow. */
  withModel(work: (turn: Turn) => Promise<void>): Promise<void> {
    return this.start(
      (run) => run.withModel(work),
      (run) => run.takeQueuedTurns(),
    );
  }

  /** Keeps a message for the running turn's next step, or for after its end. With none running, it is sent. */
  async enqueue(message: Omit<QueuedMessage, 'id'>): Promise<void> {
    assertNotBlank(message.text);
    // Behind a question it would wait for an answer that the user has just given in it.
    const isReply = this.activity.kind === 'question';
    const isQueued = await this.changeQueue(() => {
      if (this.run) this.queue.add({ ...message, steers: message.steers || isReply });
      return this.run !== undefined;
    });
    if (!isQueued) await this.send(message.text, message.attachments);
    else if (isReply) this.run?.approvals.passOverQuestions();
  }

  async hasten(id: string): Promise<void> {
    if (!this.run) return this.start(() => void this.admit([this.queue.take(id)]));
    const isReply = this.activity.kind === 'question';
    await this.changeQueue(() => this.queue.steerWith(id));
    if (isReply) this.run?.approvals.passOverQuestions();
  }

  queued(id: string): QueuedMessage {
    return this.queue.get(id);
  }

  unqueue(id: string): Promise<string> {
    return this.changeQueue(() => this.queue.take(id).text);
  }

  stop(): void {
    this.run?.stop();
  }

  /** Resolves once the current run, if there is one, has ended and been saved. */
  async settled(): Promise<void> {
    await this.running;
  }

  /** Replaces the model and the effort. The rest stays. */
  select({ model, effort }: Pick<Selection, 'model' | 'effort'>): Promise<void> {
    return this.choose({ model, effort });
  }

  /** Changes these parts of the selection, from the next call on. */
  choose(parts: Omit<Selection, 'scope'>): Promise<void> {
    return this.note(() => ({ type: 'selected', selection: { ...this.log.state.selection, ...parts } }));
  }

  /** Throws while the chat runs, and for one file once the chat holds context from beyond that file. */
  setScope(scope: Scope | undefined): Promise<void> {
    return this.whileIdle(async () => {
      const { rowCount, selection } = this.log.state;
      if (scope?.kind === 'file' && rowCount > 0) throw new Error('Only a new chat can be limited to one file.');
      this.recorder.record({ type: 'selected', selection: { ...selection, scope } });
    });
  }

  async rename(title: string): Promise<void> {
    if (!title.trim()) throw new Error('Enter a name for the chat.');
    await this.note(() => ({ type: 'renamed', title: oneLine(title, TITLE_LENGTH) }));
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
  private async asWriter<Value>(work: () => Promise<Value>): Promise<Value> {
    try {
      return await this.lease.during(work);
    } catch (error) {
      if (error instanceof ActiveElsewhere && !this.run) this.setActivity({ kind: 'elsewhere' });
      throw error;
    }
  }

  /** Resolves once what `open` recorded is stored, and rejects if it threw. The run goes on with `proceed`. */
  private start(open: (run: Run) => void | Promise<void>, proceed = (run: Run) => run.takeTurns()): Promise<void> {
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

  /** Moves messages from the queue to the log. A crash in between leaves them in both, never in neither. */
  private admit(messages: QueuedMessage[]): boolean {
    if (messages.length === 0) return false;
    for (const message of messages) this.recordMessage(message);
    this.announce();
    // The log reports a storage that fails.
    this.log
      .flush()
      .then(() => this.queue.save())
      .catch(() => {});
    return true;
  }

  private recordMessage({ text, attachments, proceeds }: Omit<UserRow, 'kind'>): void {
    this.recorder.record({ type: 'user', row: this.log.state.rowCount, text, attachments, proceeds });
  }

  private note(event: () => NewEvent): Promise<void> {
    return this.asWriter(async () => {
      this.recorder.record(event());
      this.announce();
    });
  }

  private changeQueue<Value>(change: () => Value): Promise<Value> {
    return this.asWriter(() => this.queue.commit(change).finally(() => this.announce()));
  }

  private setActivity(activity: Activity): void {
    const isPassing = [this.activity, activity].every(({ kind }) => PASSING.has(kind));
    this.activity = activity;
    if (isPassing) this.statusPosts.request(BATCH_MS);
    else this.announce();
  }

  /** Posts the status, after the rows that it speaks of. */
  private announce(): void {
    this.feed.flush();
    this.statusPosts.run();
  }
}

function assertNotBlank(text: string): void {
  if (!text.trim()) throw new Error('The message is empty.');
}
