import type { ChatEvent, EventOf } from '../../../shared/events';
import { INTERRUPTED_TURN, type Notice } from '../../../shared/notices';
import { childrenOf, type Interval, type ModelInterval, type StepInterval, type TurnInterval } from './intervals';
import { OpenCall } from './open-call';

/** Gathers the intervals of one turn. */
export class OpenTurn {
  private readonly children: TurnInterval['children'] = [];
  private readonly calls = new Map<number, OpenCall>();
  private step?: StepInterval;
  private stepCount = 0;
  /** The reply that has begun to show. */
  private streaming?: { row: number; firstTextAt: number; start: number };
  /** When the last thing ended. A log without the times of requests has the next one begin there. */
  private settledAt: number;
  /** Of the last event that the window which ran the turn wrote. */
  private lastAt: number;
  private isStopped = false;
  private notice?: Notice;

  constructor(
    private readonly start: number,
    private firstRow: number | undefined,
    private rowCount: number,
  ) {
    this.settledAt = this.lastAt = start;
  }

  apply(event: ChatEvent): void {
    if ('row' in event && event.row !== undefined && event.row >= this.rowCount) {
      this.firstRow ??= event.row;
      this.rowCount = event.row + 1;
      this.notice = undefined;
    }
    if (!isWrittenAfterwards(event)) this.lastAt = Math.max(this.lastAt, event.at);
    switch (event.type) {
      case 'reply-text':
        this.streaming ??= { row: event.row, firstTextAt: event.at, start: this.settledAt };
        return;
      case 'reply-ended':
      case 'spent':
        return this.addRequest(event);
      case 'call':
        return this.addCall(event);
      case 'call-prepared':
        return this.calls.get(event.row)?.prepare(event);
      case 'call-decided':
        return this.calls.get(event.row)?.decide(event);
      case 'subagent-call':
        return this.calls.get(event.within)?.addSubagentCall(event);
      case 'call-ended':
        this.calls.get(event.row)?.end(event);
        this.calls.delete(event.row);
        this.isStopped = event.outcome === 'cancelled';
        this.settledAt = event.at;
        return;
      case 'notice':
        if (event.notice.remedy) this.notice = event.notice;
    }
  }

  end(at: number): TurnInterval {
    const outcome = this.outcome();
    return this.bounded(outcome, outcome === 'interrupted' ? this.lastAt : at, this.children);
  }

  snapshot(now: number = this.lastAt): TurnInterval {
    const reply: ModelInterval[] = this.streaming
      ? [{ kind: 'model', ...this.streaming, end: now, outcome: 'running', usage: {} }]
      : [];
    return this.bounded('running', now, [...structuredClone(this.children), ...reply]);
  }

  private outcome(): TurnInterval['outcome'] {
    if (!this.notice) return this.isStopped ? 'stopped' : 'completed';
    const { title, level, remedy } = this.notice;
    if (title === INTERRUPTED_TURN) return 'interrupted';
    if (level === 'error') return 'failed';
    return level === 'info' && remedy === 'retry' ? 'stopped' : 'paused';
  }

  private bounded(outcome: TurnInterval['outcome'], end: number, children: TurnInterval['children']): TurnInterval {
    const rows = { start: this.firstRow ?? this.rowCount, end: this.rowCount };
    const turn: TurnInterval = { kind: 'turn', start: this.start, end, rows, outcome, children };
    if (this.notice) turn.cause = this.notice.title;
    for (const step of children) {
      if (step.kind === 'step') step.end = step.children.reduce((last, child) => Math.max(last, child.end), step.start);
    }
    confine(turn, this.start, Math.max(end, this.start));
    return turn;
  }

  private addRequest(event: EventOf<'reply-ended' | 'spent'>): void {
    const { request, at } = event;
    const reply = event.type === 'reply-ended' ? event : undefined;
    const streamed = reply && this.streaming;
    if (reply) this.streaming = undefined;
    // A remote agent's words, which are part of its call.
    if (reply && !reply.usage && !reply.origin && this.calls.size > 0) return;
    const by = event.type === 'spent' ? event.by : undefined;
    const model: ModelInterval = {
      kind: 'model',
      start: request?.startedAt ?? streamed?.start ?? this.settledAt,
      end: at,
      outcome: reply?.outcome ?? outcomeOfSpent(event as EventOf<'spent'>),
      by,
      row: reply?.row,
      firstTextAt: streamed?.firstTextAt,
      usage: event.usage ?? {},
      provider: request?.provider ?? reply?.origin?.provider,
      model: request?.model ?? reply?.origin?.model,
      cause: request?.failure,
    };
    this.settledAt = at;
    const caller = this.calls.get(request?.within ?? -1) ?? (by || this.calls.size > 0 ? this.oldestCall() : undefined);
    const attempt = request?.attempt ?? 1;
    if (!caller && by) return void this.children.push(model);
    if (!caller) this.isStopped = model.outcome === 'stopped';
    const siblings: Interval[] = caller?.interval.children ?? this.stepFor(attempt, model.start).children;
    const failed = siblings.at(-1);
    if (attempt > 1 && failed?.kind === 'model') {
      siblings.push({ kind: 'retry', start: failed.end, end: model.start, attempt, cause: failed.cause });
    }
    siblings.push(model);
  }

  private oldestCall(): OpenCall | undefined {
    return this.calls.values().next().value;
  }

  private stepFor(attempt: number, start: number): StepInterval {
    if (this.step && attempt > 1) return this.step;
    this.step = { kind: 'step', start, end: start, number: ++this.stepCount, children: [] };
    this.children.push(this.step);
    return this.step;
  }

  private addCall(event: EventOf<'call'>): void {
    const call = new OpenCall(event);
    this.calls.set(event.row, call);
    const step = call.interval.madeBy === 'model' ? this.step : undefined;
    (step?.children ?? this.children).push(call.interval);
  }
}

function outcomeOfSpent({ usage, request }: EventOf<'spent'>): ModelInterval['outcome'] {
  if (!usage.isPartial) return 'complete';
  return request && request.failure === undefined ? 'stopped' : 'failed';
}

/** Whether a later window may have written it, to close an interrupted turn. Its time then says nothing of the turn. */
function isWrittenAfterwards(event: ChatEvent): boolean {
  if (event.type === 'notice') return event.notice.title === INTERRUPTED_TURN;
  if (event.type === 'reply-ended') return !event.usage && event.outcome === 'stopped';
  if (event.type !== 'call-ended') return false;
  return event.interrupted === true || (event.changeId !== undefined && event.milliseconds === undefined);
}

/** Ends what is still open, and keeps the nesting true when the clock was set back. */
function confine(interval: Interval, from: number, to: number): void {
  interval.start = Math.min(Math.max(interval.start, from), to);
  interval.end = Math.min(Math.max(interval.end, interval.start), to);
  for (const child of childrenOf(interval)) confine(child, interval.start, interval.end);
}
