import type { LogState } from '../log/log-state';
import type { Effect } from '../tool';

const NAMES = { ask: 'Ask', plan: 'Plan' };

/** The result of a call that the chat's mode does not permit. */
export function refusalByMode(
  { selection: { mode = 'agent' } }: LogState,
  effect: Effect,
): { outcome: 'denied'; content: string; summary: string } | undefined {
  if (mode === 'agent' || effect === 'read' || effect === 'network') return undefined;
  return {
    outcome: 'denied',
    content: `This chat is in ${NAMES[mode]} mode, so nothing was changed or run. Only the user can switch to Agent mode.`,
    summary: `Not in ${NAMES[mode]} mode`,
  };
}
