import type { Activity } from '../../../shared/chats';
import type { Row, ToolRow } from '../../../shared/rows';

const WAITING_FOR_MODEL = 'Waiting for the model…';

/** By a tool's name. The first that matches counts. */
const TOOL_STAGES: [RegExp, string][] = [
  [/^(workspace|machine)\/(search_|list_|find_)/, 'Searching…'],
  [/^(workspace|review)\/(write|replace|apply|edit|delete|move|create)_/, 'Editing…'],
  [/^(workspace|machine|web)\//, 'Reading…'],
  [/^(terminal|packages)\//, 'Running…'],
  [/^browser\//, 'Browsing…'],
  [/^agent\//, 'Delegating…'],
];

/** What the chat is really doing. `rowFromEnd(0)` is its last row. */
export function stageOf(
  activity: Activity,
  rowFromEnd: (distance: number) => Row | undefined,
  isPlanDue: boolean = false,
): string | undefined {
  switch (activity.kind) {
    case 'preparing':
      return 'Preparing…';
    case 'requesting':
      return WAITING_FOR_MODEL;
    case 'loading':
      return activity.amount ? `${activity.stage}: ${activity.amount}` : `${activity.stage}…`;
    case 'streaming': {
      const row = rowFromEnd(0);
      // The status can come a moment before the reply's first words.
      if (row?.kind !== 'reply') return WAITING_FOR_MODEL;
      return row.answer.trim() ? 'Writing…' : 'Thinking…';
    }
    case 'calling':
      return isPlanDue && activity.name === 'ui_present' ? 'Planning…' : 'Writing…';
    case 'tools':
      return stageOfCall(currentCall(rowFromEnd));
    case 'compacting':
      return 'Compacting…';
    case 'approval':
      return 'Waiting for approval';
    case 'question':
      return 'Waiting for you';
    case 'retrying': {
      const { seconds, attempt, attempts, cause } = activity;
      return `Retrying in ${Math.ceil(seconds)} s (attempt ${attempt} of ${attempts}): ${cause}`;
    }
    default:
      return undefined;
  }
}

/** Calls start in their order, so the first that has not ended is the one that runs or is being prepared. */
function currentCall(rowFromEnd: (distance: number) => Row | undefined): ToolRow | undefined {
  let current: ToolRow | undefined;
  for (let distance = 0; ; distance++) {
    const row = rowFromEnd(distance);
    if (row?.kind !== 'tool') return current;
    if (['queued', 'waiting', 'running'].includes(row.state)) current = row;
  }
}

function stageOfCall(call: ToolRow | undefined): string {
  if (call?.automatic) return 'Verifying…';
  return TOOL_STAGES.find(([names]) => call && names.test(call.tool))?.[1] ?? 'Working…';
}
