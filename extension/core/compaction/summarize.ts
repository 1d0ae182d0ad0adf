import * as z from 'zod';
import type { Summary } from '../../../shared/compaction';
import { estimateTokens } from '../../../shared/tokens';
import { retryDelay } from '../agent/retry';
import type { Turn } from '../agent/turn';
import { Failure } from '../failure';
import { parseJson } from '../json';
import type { ModelEnd, ModelRequest } from '../model';
import { oneLine } from '../text';
import { pricedUsage } from '../usage';
import type { Budgets } from './budgets';
import { summary } from './checkpoint';
import { renderSummary } from './render';
import { summaryRequest, type History } from './summary-request';

const ATTEMPTS = 2;
const TOO_LONG = 'The summary is too long.';

/** The model answered, but not with a summary that can be used. */
class BadSummary extends Failure {}

/** Asks the model for a summary, and once more if that fails in a way that another try could mend. */
export async function summarize(turn: Turn, history: History, given: Budgets): Promise<Summary> {
  const budgets = { ...given };
  let objection: string | undefined;
  for (let attempt = 1; ; attempt++) {
    const request = { ...summaryRequest(history, budgets, objection), effort: turn.model.effort };
    try {
      return parseSummary(await answerTo(turn, request, budgets.summary), budgets.summary);
    } catch (error) {
      if (turn.signal.aborted || attempt === ATTEMPTS || !(error instanceof Failure)) throw error;
      if (error instanceof BadSummary) objection = error.message;
      else if (error.options.isTooLong) budgets.request = Math.floor(estimateTokens(JSON.stringify(request)) / 2);
      else await turn.wait(retryDelay(error, attempt));
    }
  }
}

async function answerTo({ model, signal, record }: Turn, request: ModelRequest, most: number): Promise<string> {
  let answer = '';
  let end: ModelEnd | undefined;
  signal.throwIfAborted();
  try {
    for await (const event of model.stream(request, signal)) {
      signal.throwIfAborted();
      if (event.type === 'answer') answer += event.text;
      else if (event.type === 'reclassify') answer = '';
      else if (event.type === 'end') end = event;
      // Far beyond the bound, since this may yet turn out to be reasoning.
      if (answer.length > 40_000 + 6 * most) throw new BadSummary(TOO_LONG);
    }
  } finally {
    record({ type: 'spent', usage: pricedUsage(end, model), by: 'compaction' });
  }
  if (!end) throw new Failure('The summary broke off before its end.', { transient: true });
  if (end.reason === 'refusal') throw new BadSummary('The model declined to write a summary.');
  if (end.reason === 'output-limit') throw new BadSummary(TOO_LONG);
  return answer;
}

function parseSummary(answer: string, most: number): Summary {
  const json = parseJson(answer.trim().replace(/^```(?:json)?\n(.*)```$/s, '$1'));
  if (json === undefined) throw new BadSummary('The summary is not one JSON object.');
  const { data, error } = summary.safeParse(json);
  if (error) throw new BadSummary(`The summary has the wrong shape: ${oneLine(z.prettifyError(error), 200)}`);
  if (estimateTokens(renderSummary(data)) > most) throw new BadSummary(TOO_LONG);
  return data;
}
