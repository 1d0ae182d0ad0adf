import type { Summary } from '../../../shared/compaction';
import { estimateTokens } from '../../../shared/tokens';
import { askAside } from '../agent/ask-aside';
import { retryDelay } from '../agent/retry';
import type { Turn } from '../agent/turn';
import { Failure } from '../failure';
import type { ModelRequest } from '../model';
import type { Budgets } from './budgets';
import { BadSummary, parseSummary, TOO_LONG } from './parse-summary';
import { appendedRequest, transcriptRequest, type Due } from './summary-request';

const ATTEMPTS = 2;

/**
 * Asks the model for a summary, and once more if that fails in a way that another try could mend. The first try adds to
 * `due`, the request that the turn was about to make, where there is one with room.
 */
export async function summarize(turn: Turn, given: Budgets, due?: Due): Promise<Summary> {
  const budgets = { ...given };
  const capabilities = await turn.capabilities();
  let objection: string | undefined;
  for (let attempt = 1; ; attempt++) {
    const appended = attempt === 1 && due ? appendedRequest(turn, capabilities, budgets, due) : undefined;
    const request = appended ?? transcriptRequest(turn, capabilities, budgets, objection);
    try {
      return parseSummary(await answerTo(turn, request, budgets.summary), budgets.summary);
    } catch (error) {
      if (turn.signal.aborted || attempt === ATTEMPTS || !(error instanceof Failure) || error.options.isFinal)
        throw error;
      if (error instanceof BadSummary) objection = error.message;
      else if (error.options.isTooLong) budgets.request = Math.floor(estimateTokens(JSON.stringify(request)) / 2);
      // A server may refuse the one form and take the other.
      else if (!appended || error.options.transient) await turn.wait(retryDelay(error, attempt));
    }
  }
}

async function answerTo(turn: Turn, request: ModelRequest, most: number): Promise<string> {
  const { answer, reason } = await askAside(turn, request, {
    by: 'compaction',
    activity: { kind: 'compacting' },
    // Far beyond the bound, since this may yet turn out to be reasoning.
    mostCharacters: 40_000 + 6 * most,
  });
  if (reason === 'refusal') throw new BadSummary('The model declined to write a summary.');
  if (reason === 'output-limit') throw new BadSummary(TOO_LONG);
  return answer;
}
