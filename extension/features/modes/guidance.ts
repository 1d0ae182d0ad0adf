import type { Turn } from '../../core/agent/turn';
import type { ContextItem, ContextQuery } from '../../core/context-source';
import type { ChatLog } from '../../core/log/chat-log';
import type { LogState } from '../../core/log/log-state';

// The gate enforces all of this. These words only spare the model the refusals.

const KEY = 'mode';

const HOW_TO_PLAN =
  'Read what the task touches, then call ui_present with a plan: the goal, numbered steps that name their files, ' +
  'and how to verify the result. Present it again after comments. Answer a mere question in text.';

const GUIDANCE = {
  ask: 'Ask mode: read and answer. Edits and commands are refused. Show a change as a code block.',
  plan: `Plan mode: edits and commands are refused. ${HOW_TO_PLAN}`,
  unapproved: `Agent mode, plan first: edits and commands are refused until the user approves a plan for the current task. ${HOW_TO_PLAN}`,
  approved:
    'Agent mode: the user has approved the plan. Carry it out and verify it, then call ui_present ' +
    'with a walkthrough: what changed, what you ran, what is left.',
  fast: 'Agent mode: make changes directly. No plan is needed.',
  planInText: 'Plan mode: answer a task with a plan: the goal, numbered steps, and how to verify the result.',
  answerInText: 'Answer directly. No plan is needed.',
};

const PLAN_IN_TEXT = 'Answer a task with a numbered plan.';

/** These name no tool, which would add it to the request. A reply counts as a plan too. */
const LITE_GUIDANCE: typeof GUIDANCE = {
  ...GUIDANCE,
  ask: 'Ask mode: only read and answer. Show a change as code.',
  plan: `Plan mode: change nothing. ${PLAN_IN_TEXT}`,
  unapproved: `Change nothing until the user approves. ${PLAN_IN_TEXT}`,
  approved: 'The user has approved the plan. Carry it out.',
};

/** Unless the model has been told otherwise. */
const GO_WITHOUT_SAYING = new Set<keyof typeof GUIDANCE>(['fast', 'answerInText']);

const WALKTHROUGH_WANTED =
  'If the plan is carried out, call ui_present with the walkthrough now. If not, say in one sentence what is left.';

const reminded = new WeakSet<Turn>();

/** The mode goes at the end of the request, so that a switch leaves the system prompt and the tools as they were. */
export function modeContext({ state }: ChatLog, { knownKeys, hasTools, isLite }: ContextQuery): ContextItem[] {
  const toolless = state.selection.mode === 'plan' ? 'planInText' : 'answerInText';
  const standing = hasTools ? standingOf(state) : toolless;
  if (GO_WITHOUT_SAYING.has(standing) && !knownKeys.includes(KEY)) return [];
  return [{ key: KEY, text: `<mode>${(isLite ? LITE_GUIDANCE : GUIDANCE)[standing]}</mode>` }];
}

/** Reminds a model that has changed files under an approved plan, once a turn. */
export function askForWalkthrough(turn: Turn): boolean {
  const { state } = turn.log;
  if (standingOf(state) !== 'approved' || !state.plan?.owesWalkthrough || reminded.has(turn)) return false;
  reminded.add(turn);
  turn.record({ type: 'context', text: WALKTHROUGH_WANTED });
  return true;
}

function standingOf({ selection: { mode = 'agent', strategy }, plan }: LogState): keyof typeof GUIDANCE {
  if (mode !== 'agent') return mode;
  if (plan?.isApproved) return 'approved';
  return strategy === 'planning' ? 'unapproved' : 'fast';
}
