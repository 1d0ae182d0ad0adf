import { LANES, type Stretch, type TimelineEntry, type TokenCounts, type TurnTimeline } from '../../../shared/timeline';
import { flatten, type Interval, type TurnInterval } from '../../core/timeline/intervals';
import { entriesOf } from './entries';

/** Puts the runs of one turn end to end. */
export function layOut(runs: TurnInterval[]): Omit<TurnTimeline, 'row' | 'message'> {
  let entries: TimelineEntry[] = [];
  let milliseconds = 0;
  let steps = 0;
  for (const run of runs) {
    entries = entries.concat(entriesOf(run, milliseconds, steps));
    milliseconds += run.end - run.start;
    steps += run.children.filter(({ kind }) => kind === 'step').length;
  }
  return {
    outcome: runs.at(-1)!.outcome,
    milliseconds,
    steps,
    entries,
    stretches: withoutOverlap(entries.flatMap((entry) => [entry, ...entry.waits])),
    tokens: sumOf(entries),
    unreported: runs.flatMap(flatten).filter(lacksReport).length,
  };
}

/** Gives each moment to one lane, so that calls side by side count once and the lanes add up to the turn. */
function withoutOverlap(all: Stretch[]): Stretch[] {
  const edges = all
    .flatMap(({ lane, start, end }) => [
      { lane, at: start, change: 1 },
      { lane, at: end, change: -1 },
    ])
    .sort((a, b) => a.at - b.at);
  const open = { user: 0, model: 0, retry: 0, tool: 0 };
  const stretches: Stretch[] = [];
  let since = 0;
  for (const edge of edges) {
    const lane = LANES.find((each) => open[each] > 0);
    const last = stretches.at(-1);
    if (lane && edge.at > since) {
      if (last?.lane === lane && last.end === since) last.end = edge.at;
      else stretches.push({ lane, start: since, end: edge.at });
    }
    open[edge.lane] += edge.change;
    since = edge.at;
  }
  return stretches;
}

function sumOf(entries: TimelineEntry[]): TokenCounts {
  const sum: TokenCounts = {};
  for (const { tokens } of entries) {
    for (const part of ['input', 'cached', 'output', 'results'] as const) {
      if (tokens[part] !== undefined) sum[part] = (sum[part] ?? 0) + tokens[part];
    }
  }
  return sum;
}

function lacksReport(interval: Interval): boolean {
  if (interval.kind !== 'model' || interval.outcome === 'running') return false;
  const { isPartial = false, inputTokens, outputTokens } = interval.usage;
  return isPartial || inputTokens === undefined || outputTokens === undefined;
}
