import { Failure } from '../failure';
import type { ModelEnd } from '../model';
import { buildRequest } from './build-request';
import { runCalls, type CallResult } from './calls';
import { CUT_OFF } from './prompts';
import { RepeatedFailures } from './repeated-failures';
import { streamReply } from './stream-reply';
import type { Turn } from './turn';

/** Asks the model and runs its calls until it answers without any. Throws what ends the turn early. */
export async function runTurn(turn: Turn): Promise<void> {
  const failures = new RepeatedFailures();
  const { interruptedCalls } = turn.conversation;
  if (interruptedCalls.length > 0 && endsTheTurn(await runCalls(turn, interruptedCalls))) return;
  while (await takeStep(turn)) {
    turn.admitSteering();
    const { request, origin } = await buildRequest(turn);
    const end = await streamReply(turn, request, origin);
    if (end.reason === 'output-limit') turn.record({ type: 'context', text: CUT_OFF });
    if (end.reason !== 'complete') throw unfinished(end.reason);

    if (end.calls.length > 0) {
      const results = await runCalls(turn, end.calls);
      if (endsTheTurn(results)) return;
      failures.check(results);
    } else if (!(await needsMoreWork(turn))) return;
  }
}

function endsTheTurn(results: CallResult[]): boolean {
  return results.some(({ endsTurn }) => endsTurn);
}

/** Counts the next request, or pauses the turn if it has none left. Subagents that run side by side cannot overdraw. */
async function takeStep({ capabilities, steps, notify }: Turn): Promise<boolean> {
  const { maxSteps } = await capabilities();
  if (maxSteps === 0 || steps.taken < maxSteps) {
    steps.taken++;
    return true;
  }
  const title = `Paused after ${steps.taken} ${steps.taken === 1 ? 'step' : 'steps'}.`;
  const detail = 'The setting outrigger.agent.maxSteps limits how far one turn goes.';
  notify({ level: 'info', title, detail, remedy: 'continue' });
  return false;
}

async function needsMoreWork(turn: Turn): Promise<boolean> {
  const { answerChecks = [] } = await turn.capabilities();
  for (const check of answerChecks) {
    const isWanted = await check(turn);
    turn.signal.throwIfAborted();
    if (isWanted) return true;
  }
  return false;
}

function unfinished(reason: ModelEnd['reason']): Failure {
  if (reason === 'refusal') return new Failure('The model declined to answer.', { remedy: 'choose-model' });
  return new Failure('The reply reached the model’s output limit.', {
    detail: 'No unfinished call was run. Continue, lower the reasoning effort, or raise the profile’s maxOutputTokens.',
    remedy: 'continue',
  });
}
