import { awaitsPlan } from '../../../shared/chats';
import type { LogState } from '../log/log-state';
import type { Effect } from '../tool';

const NAMES = { ask: 'Ask', plan: 'Plan' };

/** The result of a call that the chat's mode or strategy does not permit. */
export function refusalByMode(
  { selection, plan }: LogState,
  effect: Effect,
): { outcome: 'denied'; content: string; summary: string } | undefined {
  const { mode = 'agent' } = selection;
  if (effect === 'read' || effect === 'network') return undefined;
  if (mode !== 'agent') {
    return {
      outcome: 'denied',
      content: `This chat is in ${NAMES[mode]} mode, so nothing was changed or run. Only the user can switch to Agent mode.`,
      summary: `Refused in ${NAMES[mode]} mode`,
    };
  }
  if (!awaitsPlan(selection, plan)) return undefined;
  return {
    outcome: 'denied',
    content: 'No plan is approved, so nothing was changed or run. Present a plan, and wait for the user to proceed.',
    summary: 'Needs an approved plan',
  };
}
