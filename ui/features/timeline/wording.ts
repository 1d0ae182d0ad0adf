import { counted, exactCount } from '../../../shared/amounts';
import type { Stretch, TimelineEntry, TurnTimeline } from '../../../shared/timeline';
import { formatDuration } from '../../components/duration';

export function lengthOf(stretches: Stretch[]): number {
  return stretches.reduce((sum, { start, end }) => sum + end - start, 0);
}

export function tokensOf({ tokens: { input, output, results } }: TimelineEntry): number | undefined {
  return input === undefined && output === undefined ? results : (input ?? 0) + (output ?? 0);
}

export function shareOf(part: number, whole: number): string {
  const percent = whole > 0 ? Math.round((100 * part) / whole) : 0;
  return percent === 0 && part > 0 ? '<1%' : `${percent}%`;
}

export function turnInShort({ milliseconds, steps, entries, outcome }: TurnTimeline): string[] {
  const calls = entries.filter(({ lane }) => lane === 'tool').length;
  const figures = [formatDuration(milliseconds), counted(steps, 'step'), counted(calls, 'call')];
  return outcome === 'completed' ? figures : [...figures, outcome];
}

/** All that an entry's bar shows, and more, as one sentence. */
export function entryInFull(entry: TimelineEntry, showsTokens: boolean): string {
  const { state, start, waits, firstTextAfter, cause } = entry;
  const { input, cached, output, results } = showsTokens ? entry.tokens : {};
  return [
    state,
    `${formatDuration(lengthOf([entry]))} from ${formatDuration(start)}`,
    waits.length > 0 && `${formatDuration(lengthOf(waits))} of it waiting for you`,
    firstTextAfter !== undefined && `first text after ${formatDuration(firstTextAfter)}`,
    input !== undefined && `${counted(input, 'token')} in${cached ? ` (${exactCount(cached)} cached)` : ''}`,
    output !== undefined && `${counted(output, 'token')} out`,
    results !== undefined && `a result of about ${counted(results, 'token')}`,
    cause,
  ]
    .filter(Boolean)
    .join(', ');
}
