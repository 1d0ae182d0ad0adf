import { exactCount } from '../../../shared/amounts';
import type { Summary } from '../../../shared/compaction';
import { messageOf } from '../../../shared/errors';
import { SYSTEM_KEY } from '../agent/conversation';
import type { Turn } from '../agent/turn';
import { Failure } from '../failure';
import { usableTokens, type ModelRequest } from '../model';
import { budgetsFor } from './budgets';
import type { Words } from './checkpoint';
import { draftCheckpoint } from './draft';
import { BadSummary } from './parse-summary';
import { summarize } from './summarize';

export interface CompactOptions {
  /** The room to plan for, if it is less than the profile says. */
  room?: number;
  /** The request that the turn was about to make. */
  due?: ModelRequest;
  /** Returns the user's corrections, or undefined if they do not accept the summary. */
  review?(summary: Summary): Promise<Words[] | undefined>;
}

/** `unneeded` means that too little is old enough to go. */
export type Outcome = 'compacted' | 'declined' | 'unneeded';

class NoRoom extends Failure {}

/** Puts a checkpoint in place of the older messages. Nothing changes before its one event, so a failure loses nothing. */
export async function compact(turn: Turn, { room, due, review }: CompactOptions = {}): Promise<Outcome> {
  const usable = usableTokens(turn.model.limits);
  const budgets = budgetsFor(room ?? usable);
  const draft = await draftCheckpoint(turn, budgets);
  if (!draft) return 'unneeded';
  // Both are known before a request is paid for.
  const least = draft.finish().after;
  assertFits(least, usable);
  if (least >= draft.before) return 'unneeded';

  turn.setActivity({ kind: 'compacting' });
  let summary: Summary | undefined;
  try {
    const written = await summarize(turn, budgets, due && { request: due, keepFrom: draft.keepFrom });
    const { after } = draft.finish(written);
    if (after >= draft.before) throw new BadSummary('The summary is no shorter than what it would replace.');
    assertFits(after, usable);
    summary = written;
  } catch (error) {
    // An embedded model often cannot write one, and without a checkpoint its chat could not go on.
    const isDispensable = turn.model.limits.runtime === 'embedded' && !review;
    if (!isDispensable || !(error instanceof BadSummary || error instanceof NoRoom)) throw error;
  }

  const corrections = review && summary ? await review(summary) : [];
  if (!corrections) return 'declined';
  turn.signal.throwIfAborted();
  const { known, isLite } = turn.conversation;
  const system = known.get(SYSTEM_KEY);
  turn.record(draft.finish(summary, corrections).event);
  // At once, so that the size of the context is right before the next request. Any context ends the wait of attachments.
  if (system && turn.conversation.attachments.length === 0)
    turn.record({ type: 'context', key: SYSTEM_KEY, text: system, ...(isLite && { isLite }) });
  return 'compacted';
}

function assertFits(tokens: number, usable: number = Infinity): void {
  if (tokens <= usable) return;
  const [needed, most] = [tokens, usable].map(exactCount);
  throw new NoRoom(
    `The instructions, the tools and the newest step need ≈${needed} tokens, and the model takes ${most}.`,
    {
      detail:
        'Send a short message, after which that step can be summarized too, or choose a model with a larger window.',
    },
  );
}

export function causeOf(error: unknown): string {
  return [messageOf(error), error instanceof Failure && error.options.detail].filter(Boolean).join(' ');
}
