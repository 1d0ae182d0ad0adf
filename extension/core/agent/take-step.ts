import { counted, dollars } from '../../../shared/amounts';
import type { Notice } from '../../../shared/notices';
import { ledgerOf } from '../log/log-state';
import type { Turn } from './turn';

/** Counts the next request, or pauses the turn at one of its limits. Subagents side by side cannot overdraw the steps. */
export async function takeStep(turn: Turn): Promise<boolean> {
  const { steps, parent } = turn;
  turn.offered = await turn.capabilities();
  const { maxSteps, maxSpend = 0 } = (await parent?.capabilities()) ?? turn.offered;
  const limit = spendLimit(ledgerOf((parent ?? turn).log.state).spent, maxSpend) ?? stepLimit(steps.taken, maxSteps);
  if (limit) turn.notify({ level: 'info', ...limit, remedy: 'continue' });
  else steps.taken++;
  return !limit;
}

type Limit = Pick<Notice, 'title' | 'detail'> | undefined;

function spendLimit(spent: number, maxSpend: number): Limit {
  // Ten dimes add up to a hair less than a dollar.
  if (maxSpend === 0 || spent < maxSpend * (1 - 1e-9)) return undefined;
  return {
    title: `Paused after spending ${dollars(spent)}.`,
    detail: `The setting outrigger.agent.maxSpend limits one turn to ${dollars(maxSpend)}. Continue allows as much again.`,
  };
}

function stepLimit(taken: number, maxSteps: number): Limit {
  if (maxSteps === 0 || taken < maxSteps) return undefined;
  return {
    title: `Paused after ${counted(taken, 'step')}.`,
    detail: 'The setting outrigger.agent.maxSteps limits how far one turn goes.',
  };
}
