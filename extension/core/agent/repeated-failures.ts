import { Failure } from '../failure';
import { oneLine } from '../text';
import type { CallResult } from './calls';

const LIMIT = 3;

/** Ends a turn in which the same call keeps failing, or being denied, in the same way. */
export class RepeatedFailures {
  private readonly counts = new Map<string, number>();

  /** Takes the results of one step. Twins within a step count once, since the model has not yet seen the failure. */
  check(results: CallResult[]): void {
    // After a change, a call that failed before may rightly be tried again.
    if (results.some(({ outcome, effect }) => outcome === 'completed' && effect !== 'read')) this.counts.clear();

    const failed = results.filter(({ outcome }) => outcome !== 'completed');
    for (const [signature, result] of new Map(failed.map((result) => [signatureOf(result), result]))) {
      const count = (this.counts.get(signature) ?? 0) + 1;
      this.counts.set(signature, count);
      if (count < LIMIT) continue;
      throw new Failure(`Stopped: the same call failed ${LIMIT} times.`, {
        detail: `${result.tool}: ${oneLine(result.content, 300)}`,
        remedy: 'continue',
      });
    }
  }
}

function signatureOf(result: CallResult): string {
  return JSON.stringify([result.tool, result.arguments, result.content]);
}
