import { Failure } from '../failure';
import type { Model, ModelEnd } from '../model';
import { askModel } from './ask-model';
import { runCalls, type CallResult } from './calls';
import { CUT_OFF } from './prompts';
import { RepeatedFailures } from './repeated-failures';
import { takeStep } from './take-step';
import type { Turn } from './turn';

/** Asks the model and runs its calls until it answers without any. Throws what ends the turn early. */
export async function runTurn(turn: Turn): Promise<void> {
  const failures = new RepeatedFailures();
  const { interruptedCalls } = turn.conversation;
  if (interruptedCalls.length > 0 && (await endsTheTurn(turn, await runCalls(turn, interruptedCalls)))) return;
  while (await takeStep(turn)) {
    const end = await askModel(turn);
    if (end.reason === 'output-limit') turn.record({ type: 'context', text: CUT_OFF });
    if (end.reason !== 'complete') throw unfinished(end.reason, turn.model);

    if (end.calls.length > 0) {
      const results = await runCalls(turn, end.calls);
      if (await endsTheTurn(turn, results)) return;
      failures.check(results);
    } else if (!(await needsMoreWork(turn))) return;
  }
}

/** A result that ends the turn, as a plan does, stands for the answer, so the same checks follow it. */
async function endsTheTurn(turn: Turn, results: CallResult[]): Promise<boolean> {
  return results.some(({ endsTurn }) => endsTurn) && !(await needsMoreWork(turn));
}

async function needsMoreWork(turn: Turn): Promise<boolean> {
  const { answerChecks = [], lifecycle } = await turn.capabilities();
  for (const check of answerChecks) {
    const isWanted = await check(turn);
    turn.signal.throwIfAborted();
    if (isWanted) return true;
  }
  await lifecycle?.(turn, 'answered');
  return false;
}

function unfinished(reason: ModelEnd['reason'], { limits }: Model): Failure {
  if (reason === 'refusal') return new Failure('The model declined to answer.', { remedy: 'choose-model' });
  const setting = limits.runtime === 'embedded' ? 'reservedOutputTokens' : 'maxOutputTokens';
  return new Failure('The reply reached the model’s output limit.', {
    detail: `No unfinished call was run. Continue, lower the reasoning effort, or raise the profile’s ${setting}.`,
    remedy: 'continue',
  });
}
