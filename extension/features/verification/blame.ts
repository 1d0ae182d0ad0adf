import type { CommandRun } from './history';
import { resultOf } from './result';
import { withoutFolders } from './runner-output';

/** Whether a turn's edits made a check fail. */
export interface Blame {
  /** `asked` is for failures that the user wants mended, whatever their cause. */
  cause: 'edits' | 'earlier' | 'unknown' | 'asked';
  /** The failures that were there before. */
  earlier: string[];
  /** Why the cause is unknown. */
  doubt?: string;
}

const NO_SUCH_CHECK = /Missing script:|No rule to make target .(test|check)\b/;

export function unknownCause(doubt: string): Blame {
  return { cause: 'unknown', earlier: [], doubt };
}

/** Compares a failed run with a run of the same check on the files as they were before the turn. */
export function blame(run: CommandRun, baseline: CommandRun): Blame {
  const [now, before] = [resultOf(run), resultOf(baseline)];
  const hadNoFault = before.status === 'passed' || before.status === 'no-tests' || NO_SUCH_CHECK.test(baseline.content);
  if (hadNoFault) return { cause: 'edits', earlier: [] };
  if (before.status !== 'failed') return unknownCause(`the run without the edits gave no result, as ${before.reason}`);

  const unmatched = [...before.failures];
  const earlier = now.failures.filter(
    (name) => unmatched.includes(name) && unmatched.splice(unmatched.indexOf(name), 1),
  );
  const hasNew = earlier.length < now.failures.length;
  const counts = now.counts && before.counts && { now: now.counts.failed, before: before.counts.failed };
  const areComparable = earlier.length > 0 || (before.counts?.passed ?? 0) > 0;
  // Long output loses its middle, and some names with it.
  const areAllNamed = !counts || (before.failures.length >= counts.before && now.failures.length >= counts.now);

  if (areComparable && counts && counts.now > counts.before) return { cause: 'edits', earlier };
  if (areComparable && areAllNamed && hasNew) return { cause: 'edits', earlier };
  if (earlier.length > 0 && !hasNew) return { cause: 'earlier', earlier };
  if (now.failures.length === 0 && gistOf(run) === gistOf(baseline)) return { cause: 'earlier', earlier };
  return { ...unknownCause('it also fails without the edits, but not in the same way'), earlier };
}

/** The end of the output, less what differs from run to run. */
function gistOf({ card }: CommandRun): string {
  return withoutFolders(card?.output ?? '').replace(/\d+/g, '0');
}
