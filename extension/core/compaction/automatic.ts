import { GUIDED_REVIEW } from '../../../shared/compaction';
import type { Conversation } from '../agent/conversation';
import { estimateRequest } from '../agent/offered-tools';
import type { Capabilities, Turn } from '../agent/turn';
import { Failure } from '../failure';
import { usableTokens, type ModelRequest } from '../model';
import { REARM, TRIGGER } from './budgets';
import { readCheckpoint } from './checkpoint';
import { causeOf, compact, type CompactOptions } from './compact';
import { review } from './review';

/** Turns in which it failed or was declined. They do not try again. */
const givenUp = new WeakSet<Turn>();
/** The same for a chat, with the row of its checkpoint at the time. Later turns try only once the window is full. */
const putOff = new WeakMap<Conversation, { row?: number }>();

/** Compacts if `due`, the request that was just built, is near the window's end. True if it must be built again. */
export async function compactIfDue(turn: Turn, due: ModelRequest): Promise<boolean> {
  const { conversation, log, model } = turn;
  const usable = usableTokens(model.limits);
  if (usable === undefined || givenUp.has(turn)) return false;
  const capabilities = await turn.capabilities();
  if (capabilities.compaction === 'manual') return false;
  const tokens = estimateRequest(conversation, log.state, capabilities);
  if (tokens <= usable * REARM) putOff.delete(conversation);
  if (tokens < usable * TRIGGER || (tokens <= usable && !isArmed(conversation, usable))) return false;
  await tryCompacting(turn, capabilities, { due });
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
function isArmed(conversation: Conversation, usable: number): boolean {
  const { checkpoint } = conversation;
  const put = putOff.get(conversation);
  if (put && put.row === checkpoint?.row) return false;
  return (readCheckpoint(checkpoint?.details)?.tokens?.after ?? 0) <= usable * REARM;
}

async function tryCompacting(turn: Turn, { compaction }: Capabilities, options: CompactOptions): Promise<boolean> {
  try {
    const outcome = await compact(turn, {
      ...options,
      review: compaction === 'guided' ? (summary) => review(turn, GUIDED_REVIEW, summary) : undefined,
    });
    if (outcome !== 'declined') return outcome === 'compacted';
  } catch (error) {
    if (turn.signal.aborted || (error instanceof Failure && error.options.isFinal)) throw error;
    const detail = `${causeOf(error)} The model’s context is as it was. Send /compact to try again.`;
    turn.notify({ level: 'warning', title: 'The chat could not be compacted.', detail });
  }
  givenUp.add(turn);
  putOff.set(turn.conversation, { row: turn.conversation.checkpoint?.row });
  return false;
}
