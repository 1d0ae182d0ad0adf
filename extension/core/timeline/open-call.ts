import type { CommandCardData } from '../../../shared/commands';
import type { EventOf } from '../../../shared/events';
import type { ApprovalInterval, ToolInterval } from './intervals';

/** Follows one call from its event to its result. What has not ended ends at infinity, until the turn bounds it. */
export class OpenCall {
  readonly interval: ToolInterval;
  private approval?: ApprovalInterval;

  constructor({ row, tool, isUnknown, id, byUser, automatic, tokens }: EventOf<'call'>) {
    const madeBy = byUser ? 'user' : automatic ? 'outrigger' : 'model';
    this.interval = {
      kind: 'tool',
      start: Infinity,
      end: Infinity,
      row,
      tool,
      isUnknown,
      callId: id,
      title: tool,
      outcome: 'running',
      madeBy,
      argumentTokens: tokens,
      children: [],
    };
  }

  prepare({ at, title, asks, allowedBy, midway }: EventOf<'call-prepared'>): void {
    const { interval } = this;
    interval.start = Math.min(interval.start, at);
    interval.allowedBy ??= allowedBy;
    if (!midway) interval.title = title;
    // An amended proposal asks again, within the same wait.
    if (!asks || this.approval) return;
    this.approval = { kind: 'approval', start: at, end: Infinity, outcome: 'unanswered' };
    interval.children.push(this.approval);
  }

  decide({ at, allowed }: EventOf<'call-decided'>): void {
    if (this.approval) Object.assign(this.approval, { end: at, outcome: allowed ? 'allowed' : 'denied' });
    this.approval = undefined;
  }

  addSubagentCall({ at, id, tool, isUnknown, outcome, milliseconds = 0 }: EventOf<'subagent-call'>): void {
    const call = { callId: id, tool, title: tool, isUnknown, outcome, children: [] };
    this.interval.children.push({ kind: 'tool', start: at - milliseconds, end: at, madeBy: 'subagent', ...call });
  }

  end({ at, outcome, milliseconds = 0, tokens, card }: EventOf<'call-ended'>): void {
    const { interval } = this;
    Object.assign(interval, { start: Math.min(interval.start, at - milliseconds), end: at, outcome });
    interval.resultTokens = tokens;
    if (card?.kind !== 'command') return;
    const { startedAt, sandbox, exitCode, endedBy } = card.data as CommandCardData;
    if (typeof startedAt !== 'number') return;
    interval.children.push({ kind: 'terminal', start: startedAt, end: at, sandbox, exitCode, endedBy });
  }
}
