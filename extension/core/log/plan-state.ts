import type { ChatEvent } from '../../../shared/events';
import type { PlanState } from '../../../shared/models';

/** The chat's current plan after an event. */
export function advancePlan(plan: PlanState | undefined, event: ChatEvent, turnOpen: boolean): PlanState | undefined {
  if (event.type === 'branched') return event.plan;
  if (event.type === 'user') {
    if (event.proceeds !== undefined) return { row: event.proceeds, isApproved: true };
    // A message within a turn steers it. Any other may be a new task, which nobody has approved.
    return plan?.isApproved && !turnOpen ? undefined : plan;
  }
  if (event.type !== 'call-ended') return plan;
  const presented = event.outcome === 'completed' ? event.card?.kind : undefined;
  if (presented === 'plan') return { row: event.row, isApproved: false };
  if (!plan?.isApproved) return plan;
  if (presented === 'walkthrough') return { row: plan.row, isApproved: true };
  return event.changeId ? { ...plan, owesWalkthrough: true } : plan;
}
