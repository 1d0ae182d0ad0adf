import type { ToolRow } from '../../shared/rows';

/** The codicon for each state of a call, and what a screen reader says in its place. */
export const callStates: Record<ToolRow['state'], { icon: string; text: string }> = {
  queued: { icon: 'circle-large', text: 'Queued' },
  waiting: { icon: 'shield', text: 'Needs your approval' },
  running: { icon: 'circle-small-filled', text: 'Running' },
  completed: { icon: 'check', text: 'Done' },
  failed: { icon: 'error', text: 'Failed' },
  denied: { icon: 'circle-slash', text: 'Denied' },
  cancelled: { icon: 'debug-stop', text: 'Cancelled' },
};
