import { GUIDED_REVIEW } from '../../../shared/compaction';
import type { Conversation } from '../agent/conversation';
import { estimateRequest } from '../agent/offered-tools';
import type { Capabilities, Turn } from '../agent/turn';
import { Failure } from '../failure';
import { usableTokens, type ModelRequest } from '../model';
import { REARM, TRIGGER } from './budgets';
import { readCheckpoint } from './checkpoint';
import { causeOf, compact, type CompactOptions, type Outcome } from './compact';
import { review } from './review';

/** The share of the usable window by which a request must outgrow the last checkpoint before an early one. */
const EARLY_GROWTH = 0.2;

/** Turns in which it failed or was declined. They do not try again. */
const givenUp = new WeakSet<Turn>();
/** The same for a chat, with the row of its checkpoint at the time. Later turns try only once the window is full. */
const putOff = new WeakMap<Conversation, { row?: number }>();
/** The same for an early one. Only another checkpoint lets one be asked for again. */
const earlyPutOff = new WeakMap<Conversation, { row?: number }>();

/** Compacts if `due`, the request that was just built, is near the window's end. True if it must be built again. */
export async function compactIfDue(turn: Turn, due: ModelRequest): Promise<boolean> {
  const { conversation, log, model, compactAbove = TRIGGER } = turn;
  turn.compactAbove = undefined;
  const usable = usableTokens(model.limits);
  if (usable === undefined || givenUp.has(turn)) return false;
  const capabilities = await turn.capabilities();
  if (capabilities.compaction === 'manual') return false;
  const tokens = estimateRequest(conversation, log.state, capabilities);
  if (tokens <= usable * REARM) putOff.delete(conversation);
  if (tokens < usable * Math.min(compactAbove, TRIGGER)) return false;
  if (tokens < usable * TRIGGER) return compactEarly(turn, capabilities, due, tokens - usable * EARLY_GROWTH);
  if (tokens <= usable && !isArmed(conversation, putOff, usable * REARM)) return false;
  await tryCompacting(turn, capabilities, { due });
  return true;
}

/** One that fails or is declined leaves the usual one armed. A checkpoint may well be larger than the share asked for. */
async function compactEarly(
  turn: Turn,
  capabilities: Capabilities,
  due: ModelRequest,
  rearmTokens: number,
): Promise<boolean> {
  const { conversation } = turn;
  if (!isArmed(conversation, earlyPutOff, rearmTokens)) return false;
  const outcome = await attempt(turn, capabilities, { due });
  if (outcome === 'declined') earlyPutOff.set(conversation, { row: conversation.checkpoint?.row });
  return true;
}

/** Makes room for a request that the server refused as too long, or throws the refusal. */
export async function compactAfterRefusal(turn: Turn, refusal: Failure): Promise<void> {
  const capabilities = await turn.capabilities();
  if (capabilities.compaction === 'manual')
    throw new Failure(refusal.message, { ...refusal.options, remedy: 'compact' });
  // All that is known of the real window is that this did not fit.
  const refused = estimateRequest(turn.conversation, turn.log.state, capabilities);
  const room = Math.min(usableTokens(turn.model.limits) ?? Infinity, refused * TRIGGER);
  if (givenUp.has(turn) || !(await tryCompacting(turn, capabilities, { room }))) throw refusal;
}

/** A checkpoint that freed little is not followed by another at the very next step. */
function isArmed(conversation: Conversation, refusals: typeof putOff, rearmTokens: number): boolean {
  const { checkpoint } = conversation;
  const put = refusals.get(conversation);
  if (put && put.row === checkpoint?.row) return false;
  return (readCheckpoint(checkpoint?.details)?.tokens?.after ?? 0) <= rearmTokens;
}

async function tryCompacting(turn: Turn, capabilities: Capabilities, options: CompactOptions): Promise<boolean> {
  const outcome = await attempt(turn, capabilities, options);
  if (outcome !== 'declined') return outcome === 'compacted';
  givenUp.add(turn);
  putOff.set(turn.conversation, { row: turn.conversation.checkpoint?.row });
  return false;
}

/** A failure is shown, and counts as declined. */
async function attempt(turn: Turn, { compaction }: Capabilities, options: CompactOptions): Promise<Outcome> {
  try {
    return await compact(turn, {
      ...options,
      review: compaction === 'guided' ? (summary) => review(turn, GUIDED_REVIEW, summary) : undefined,
    });
  } catch (error) {
    if (turn.signal.aborted || (error instanceof Failure && error.options.isFinal)) throw error;
    const detail = `${causeOf(error)} The model’s context is as it was. Send /compact to try again.`;
    turn.notify({ level: 'warning', title: 'The chat could not be compacted.', detail });
    return 'declined';
  }
}
