import { Failure } from '../failure';
import type { ModelEnd } from '../model';
import { buildRequest } from './build-request';
import { runCalls } from './calls';
import { CUT_OFF } from './prompts';
import { RepeatedFailures } from './repeated-failures';
import { streamReply } from './stream-reply';
import type { Turn } from './turn';

/** Asks the model and runs its calls until it answers without any. Throws what ends the turn early. */
export async function runTurn(turn: Turn): Promise<void> {
  const failures = new RepeatedFailures();
  const { interruptedCalls } = turn.conversation;
  if (interruptedCalls.length > 0) await runCalls(turn, interruptedCalls);
  for (let step = 1; ; step++) {
    turn.admitSteering();
    const { request, origin } = await buildRequest(turn);
    const end = await streamReply(turn, request, origin);
    if (end.reason === 'output-limit') turn.record({ type: 'context', text: CUT_OFF });
    if (end.reason !== 'complete') throw unfinished(end.reason);
    if (end.calls.length === 0) return;

    failures.check(await runCalls(turn, end.calls));

    const { maxSteps } = turn.capabilities();
    if (maxSteps > 0 && step >= maxSteps) {
      const title = `Paused after ${step} ${step === 1 ? 'step' : 'steps'}.`;
      const detail = 'The setting outrigger.agent.maxSteps limits how far one turn goes.';
      return turn.notify({ level: 'info', title, detail, remedy: 'continue' });
    }
  }
}

function unfinished(reason: ModelEnd['reason']): Failure {
  if (reason === 'refusal') return new Failure('The model declined to answer.', { remedy: 'choose-model' });
  return new Failure('The reply reached the model’s output limit.', {
    detail: 'No unfinished call was run. Continue, lower the reasoning effort, or raise the profile’s maxOutputTokens.',
    remedy: 'continue',
  });
}
