import { REVIEW_BY_HAND } from '../../../shared/compaction';
import type { BranchReason, ChatEvent, NewEvent } from '../../../shared/events';
import { INTERRUPTED_TURN, type Notice } from '../../../shared/notices';
import type { Row, UserRow } from '../../../shared/rows';
import { Conversation } from '../agent/conversation';
import { CANCELLED_RESULT, INTERRUPTED_RESULT, recoveredResult } from '../agent/prompts';
import type { ChangeRecord } from '../edits/change-record';
import type { ChatLog } from '../log/chat-log';
import type { Progress } from '../tool';
import type { RowFeed } from './row-feed';

const INTERRUPTED: Notice = {
  level: 'warning',
  title: INTERRUPTED_TURN,
  detail:
    'The window closed or reloaded while the agent was working. Continue repeats unfinished reads, and asks before anything else.',
  remedy: 'continue',
};

/** The one way into a chat's log, which keeps the transcript and the model's context in step with it. */
export class Recorder {
  private conversation?: Conversation;
  private closing?: Promise<void>;

  constructor(
    private readonly log: ChatLog,
    private readonly feed: RowFeed,
    private readonly changeMadeBy: (row: number) => Promise<ChangeRecord | undefined>,
    private readonly onEvent?: (event: ChatEvent) => void,
  ) {}

  record(newEvent: NewEvent): void {
    const { quoted } = this.log.state;
    const event = this.log.append(quoted && newEvent.type === 'reply-ended' ? { ...newEvent, quoted } : newEvent);
    // Going back may bring in what a checkpoint had dropped, so the context is read afresh.
    if (event.type === 'branched') this.forgetConversation();
    this.conversation?.apply(event);
    this.feed.apply(event);
    this.onEvent?.(event);
  }

  recordMessage({ text, attachments, proceeds }: Omit<UserRow, 'kind'>): void {
    this.record({ type: 'user', row: this.log.state.rowCount, text, attachments, proceeds });
  }

  showProgress(row: number, progress: Progress): void {
    this.feed.showProgress(row, progress);
  }

  /** A retry that fails again takes over the card that offered it. */
  notify(notice: Notice): void {
    const { rowCount, endsWithRemedy } = this.log.state;
    this.record({ type: 'notice', row: endsWithRemedy && notice.remedy ? rowCount - 1 : rowCount, notice });
  }

  /** Goes back to the chat as it stood before row `from`. */
  async branch(from: number, reason: BranchReason, changeId?: string): Promise<void> {
    const { contextFrom, plan } = await this.log.stateBefore(from);
    this.record({ type: 'branched', row: this.log.state.rowCount, from, contextFrom, plan, reason, changeId });
  }

  /** Read from the log when a turn first needs it, so that merely showing a chat does not. */
  async loadConversation(): Promise<Conversation> {
    return (this.conversation ??= await Conversation.load(this.log));
  }

  forgetConversation(): void {
    this.conversation = undefined;
  }

  /** Ends the turn that a closed window left open, if there is one, so that every call has its result. */
  async closeInterruptedTurn(): Promise<void> {
    if (!this.log.state.turnOpen) return;
    await (this.closing ??= this.endOpenRows().finally(() => (this.closing = undefined)));
  }

  private async endOpenRows(): Promise<void> {
    const rows = [...(await this.feed.adoptOpenRows())];
    for (const [index, row] of rows) this.record(await this.endingFor(index, row));
    const isByHand = rows.some(([, row]) => row.kind === 'tool' && (row.byUser || row.tool === REVIEW_BY_HAND));
    if (!isByHand) this.notify(INTERRUPTED);
    this.record({ type: 'turn-ended' });
  }

  private async endingFor(index: number, row: Row): Promise<NewEvent> {
    if (row.kind !== 'tool') return { type: 'reply-ended', row: index, outcome: 'stopped' };
    const ending = { type: 'call-ended', row: index } as const;
    const hadBegun = row.state === 'running' || row.midway;
    const change = hadBegun ? await this.changeMadeBy(index) : undefined;
    // A command that changed files may still not have finished.
    if (change && !change.command) {
      const { id, isPartial = false } = change;
      const [outcome, summary] = isPartial ? (['failed', 'Interrupted halfway'] as const) : (['completed'] as const);
      return { ...ending, outcome, summary, content: recoveredResult(isPartial), changeId: id };
    }
    const content = hadBegun ? INTERRUPTED_RESULT : CANCELLED_RESULT;
    return { ...ending, outcome: 'cancelled', content, interrupted: true, changeId: change?.id };
  }
}
