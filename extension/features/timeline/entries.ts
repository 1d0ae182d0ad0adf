import type { TimelineEntry } from '../../../shared/timeline';
import { redact } from '../../core/redact';
import { head, oneLine } from '../../core/text';
import type { Interval, ModelInterval, ToolInterval, TurnInterval } from '../../core/timeline/intervals';

const STATES: Record<(ModelInterval | ToolInterval)['outcome'], TimelineEntry['state']> = {
  complete: undefined,
  completed: undefined,
  running: 'running',
  failed: 'failed',
  denied: 'denied',
  stopped: 'stopped',
  cancelled: 'stopped',
  'cut-off': 'cut off',
};

const ASIDES = { subagent: 'Subagent’s request', compaction: 'Compaction', refinement: 'Skill refinement' };

export function labelOf(text: string): string {
  return oneLine(redact(head(text, 2000)), 160);
}

/** One run as a flat list. It begins `offset` milliseconds into the turn, after `stepsBefore` steps. */
export function entriesOf(run: TurnInterval, offset: number, stepsBefore: number): TimelineEntry[] {
  const placed = ({ start, end }: Pick<Interval, 'start' | 'end'>) => ({
    start: start - run.start + offset,
    end: end - run.start + offset,
  });

  function visit(interval: Interval, step?: number, isNested?: boolean): TimelineEntry[] {
    const common = { ...placed(interval), isNested, waits: [], tokens: {} };
    switch (interval.kind) {
      case 'turn':
        return interval.children.flatMap((child) => visit(child));
      case 'step':
        return interval.children.flatMap((child) => visit(child, stepsBefore + interval.number));
      case 'model':
        return [{ ...common, ...ofRequest(interval, step) }];
      case 'retry':
        return [{ ...common, lane: 'retry', label: `Wait before attempt ${interval.attempt}` }];
      case 'tool': {
        const { title, outcome, resultTokens, children } = interval;
        const approvals = children.filter(({ kind }) => kind === 'approval');
        const call: TimelineEntry = {
          ...common,
          lane: 'tool',
          label: labelOf(title),
          state: STATES[outcome],
          waits: approvals.map((wait) => ({ lane: 'user', ...placed(wait) })),
          tokens: { results: resultTokens },
        };
        return [call, ...children.flatMap((child) => visit(child, undefined, true))];
      }
      default:
        return [];
    }
  }

  const entries = visit(run);
  if (run.outcome !== 'running' || entries.some(({ state }) => state === 'running')) return entries;
  // A request is in the log only from its first text, or its end.
  const start = entries.reduce((last, { end }) => Math.max(last, end), offset);
  const { end } = placed(run);
  return [...entries, { lane: 'model', start, end, label: 'Request', state: 'running', waits: [], tokens: {} }];
}

function ofRequest(request: ModelInterval, step?: number): Omit<TimelineEntry, 'start' | 'end' | 'waits'> {
  const { by, usage, outcome, cause, firstTextAt, start } = request;
  const name = by ? ASIDES[by] : step ? `Step ${step}` : 'Request';
  const model = usage.model ?? request.model;
  return {
    lane: 'model',
    label: model ? `${name} · ${labelOf(model)}` : name,
    state: STATES[outcome],
    cause: cause && labelOf(cause),
    firstTextAfter: firstTextAt && Math.max(firstTextAt - start, 0),
    tokens: { input: usage.inputTokens, cached: usage.cacheReadTokens, output: usage.outputTokens },
  };
}
