import { diffArrays } from 'diff';
import { commonEnds } from './common-ends';

/** Lines in a row that both sides have, or only the new one, or only the old one. */
export interface Run {
  sign: ' ' | '+' | '-';
  count: number;
}

const EFFORT = { maxEditLength: 2000, timeout: 200 };

/** Where a fine diff would be slow, everything from the first change to the last counts as replaced. */
export function diffLines(before: string[], after: string[]): Run[] {
  const { leading, trailing } = commonEnds(before, after);
  const removed = before.slice(leading, before.length - trailing);
  const added = after.slice(leading, after.length - trailing);
  const middle: Run[] = diffArrays(removed, added, EFFORT)?.map((change) => ({
    sign: change.added ? '+' : change.removed ? '-' : ' ',
    count: change.count,
  })) ?? [
    { sign: '-', count: removed.length },
    { sign: '+', count: added.length },
  ];
  const runs: Run[] = [{ sign: ' ', count: leading }, ...middle, { sign: ' ', count: trailing }];
  return runs.filter(({ count }) => count > 0);
}
