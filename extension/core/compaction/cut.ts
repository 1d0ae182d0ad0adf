import type { Conversation } from '../agent/conversation';
import { firstRowOf, tokensOf, type Projection } from '../agent/entries';
import { KEPT_TURNS } from './budgets';

/**
 * The first row to keep: the start of a recent turn, or else of a step in the last one. A step is one entry with its
 * calls and their results, so no cut can part them. Undefined when nothing lies before it.
 * With `sparesAttachments`, those of the message that is still being worked on do not count against the budget.
 */
export function chooseCut(
  conversation: Conversation,
  budget: number,
  projection: Projection,
  sparesAttachments: boolean = false,
): number | undefined {
  const { sent, endsWithAnswer } = conversation;
  const mostTurns = KEPT_TURNS + (endsWithAnswer ? 0 : 1);
  let [tokens, turns] = [0, 0];
  let cut: number | undefined;
  for (const entry of sent.toReversed()) {
    tokens += tokensOf(entry, projection);
    const row = firstRowOf(entry);
    if (row === undefined) continue;
    const isSpared = sparesAttachments && turns === 0 && !endsWithAnswer;
    const attached = entry.role === 'user' && !isSpared ? (entry.attachedTokens ?? 0) : 0;
    // The newest stays, whatever its size.
    if (cut !== undefined && (tokens + attached > budget || turns === mostTurns)) break;
    if (entry.role === 'user' && entry.callRow === undefined) turns++;
    if (entry.role === 'user' || turns === 0) cut = row;
  }
  return cut !== undefined && sent.some((entry) => (firstRowOf(entry) ?? Infinity) < cut) ? cut : undefined;
}
