import type { Attachment } from '../../../shared/attachments';
import type { ChatStatus } from '../../../shared/chats';
import type { NewEvent } from '../../../shared/events';
import type { Selection } from '../../../shared/models';
import type { Scope } from '../../../shared/permissions';
import type { Turn } from '../agent/turn';
import { ChatLog } from '../log/chat-log';
import { TITLE_LENGTH } from '../log/title';
import { oneLine } from '../text';
import type { Tool } from '../tool';
import type { Approvals } from './approvals';
import { ChatRunner, type ChatListener, type ChatServices } from './chat-runner';
import { MessageQueue, type QueuedMessage } from './message-queue';
import { chosenByHand } from './preset-parts';
import { findQuestion } from './read-rows';
import type { Recorder } from './recorder';
import type { RowFeed } from './row-feed';

/** One chat in this window: all that the user can do to it. */
export class Chat {
  readonly feed: RowFeed;
  private readonly recorder: Recorder;

  private constructor(
    readonly id: string,
    readonly log: ChatLog,
    private readonly queue: MessageQueue,
    private readonly runner: ChatRunner,
  ) {
    this.feed = runner.feed;
    this.recorder = runner.recorder;
  }

  static async open(id: string, services: ChatServices, listener: ChatListener): Promise<Chat> {
    const queue = new MessageQueue(services.storage, id);
    const [log] = await Promise.all([ChatLog.open(services.storage, id), queue.reload()]);
    return new Chat(id, log, queue, new ChatRunner(id, log, queue, services, listener));
  }

  get status(): ChatStatus {
    return this.runner.status;
  }

  get approvals(): Approvals {
    return this.runner.approvals;
  }

  /** Resolves once the message is in the transcript, and stored. The turn goes on from there. */
  async send(text: string, attachments: Attachment[]): Promise<void> {
    assertNotBlank(text);
    const wasEmpty = this.log.state.rowCount === 0;
    await this.runner.start(() => {
      // Windows that share their storage also share their new chat, until one of them uses it.
      if (wasEmpty && this.log.state.rowCount > 0) {
        throw new Error('Another window has started this chat. Send again to join it, or start a new chat.');
      }
      this.recorder.recordMessage({ text, attachments });
    });
  }

  /** Approves the current plan, or the last reply as one, and sets the agent to work on it with this message. */
  async proceed(row: number, text: string): Promise<void> {
    await this.runner.start(() => {
      const { plan, planReply, selection } = this.log.state;
      const isCurrent = plan?.row === row ? !plan.isApproved : planReply === row;
      if (!isCurrent) throw new Error('This plan is no longer the one that waits for you.');
      this.recorder.record({ type: 'selected', selection: { ...selection, mode: 'agent' } });
      this.recorder.recordMessage({ text, attachments: [], proceeds: row });
    });
  }

  /** Retry and Continue. */
  async resume(): Promise<void> {
    // Asked with the lock, since another window may have continued it already.
    await this.runner.start(() => {
      if (!this.log.state.endsWithRemedy) throw new Error('There is nothing to retry in this chat.');
    });
  }

  /** Sends the user's message at or before `row` again, as `text` if given. What followed it is set aside. */
  async resend(row: number, text?: string): Promise<void> {
    if (text !== undefined) assertNotBlank(text);
    await this.runner.start(async () => {
      const [index, question] = await findQuestion(this.log, row);
      await this.recorder.branch(index, text === undefined ? 'regenerated' : 'edited');
      this.recorder.recordMessage({ ...question, text: text ?? question.text });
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
    return this.runner.start(work, async () => {});
  }

  /** Passes a call of the user's own through the gate. Resolves once it has begun. */
  callByHand(tool: Tool, input: object): Promise<void> {
    return this.runner.start(
      () => this.recorder.record({ type: 'turn-started' }),
      (run) => run.callByHand(tool, input),
    );
  }

  /** Work between turns that needs the model. Resolves once it is done. Messages sent meanwhile then follow. */
  withModel(work: (turn: Turn) => Promise<void>): Promise<void> {
    return this.runner.start(
      (run) => run.withModel(work),
      (run) => run.takeQueuedTurns(),
    );
  }

  /** Keeps a message for the running turn's next step, or for after its end. With none running, it is sent. */
  async enqueue(message: Omit<QueuedMessage, 'id'>): Promise<void> {
    assertNotBlank(message.text);
    // Behind a question it would wait for an answer that the user has just given in it.
    const isReply = this.runner.isAsking;
    const isQueued = await this.changeQueue(() => {
      if (this.runner.isRunning) this.queue.add({ ...message, steers: message.steers || isReply });
      return this.runner.isRunning;
    });
    if (!isQueued) await this.send(message.text, message.attachments);
    else if (isReply) this.runner.passOverQuestions();
  }

  async hasten(id: string): Promise<void> {
    if (!this.runner.isRunning) return this.runner.start(() => void this.runner.admit([this.queue.take(id)]));
    const isReply = this.runner.isAsking;
    await this.changeQueue(() => this.queue.steerWith(id));
    if (isReply) this.runner.passOverQuestions();
  }

  queued(id: string): QueuedMessage {
    return this.queue.get(id);
  }

  unqueue(id: string): Promise<string> {
    return this.changeQueue(() => this.queue.take(id).text);
  }

  stop(): void {
    this.runner.stop();
  }

  settled(): Promise<void> {
    return this.runner.settled();
  }

  /** Replaces the model and the effort. The rest stays. */
  select({ model, effort }: Pick<Selection, 'model' | 'effort'>): Promise<void> {
    return this.note(() => ({
      type: 'selected',
      selection: chosenByHand(this.log.state.selection, { model, effort }),
    }));
  }

  /** Changes these parts of the selection, from the next call on. */
  choose(parts: Omit<Selection, 'scope'>): Promise<void> {
    return this.note(() => ({ type: 'selected', selection: { ...this.log.state.selection, ...parts } }));
  }

  /** Replaces all that a preset sets. Throws while the chat runs. */
  setUp({ model, effort, skill, preset }: Pick<Selection, 'model' | 'effort' | 'skill' | 'preset'>): Promise<void> {
    return this.whileIdle(async () => {
      const selection = { ...this.log.state.selection, model, effort, skill, preset };
      this.recorder.record({ type: 'selected', selection });
    });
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

  erase(): Promise<void> {
    return this.runner.erase();
  }

  recover(): Promise<void> {
    return this.runner.recover();
  }

  private note(event: () => NewEvent): Promise<void> {
    return this.runner.asWriter(async () => {
      this.recorder.record(event());
      this.runner.announce();
    });
  }

  private changeQueue<Value>(change: () => Value): Promise<Value> {
    return this.runner.asWriter(() => this.queue.commit(change).finally(() => this.runner.announce()));
  }
}

function assertNotBlank(text: string): void {
  if (!text.trim()) throw new Error('The message is empty.');
}
