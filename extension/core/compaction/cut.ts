import type { Conversation } from '../agent/conversation';
import { firstRowOf, tokensOf, type Projection } from '../agent/entries';
import { KEPT_TURNS } from './budgets';

/**
 * The first row to keep: the start of a recent turn, or else of a step in the last one. A step is one entry with its
 * calls and their results, so no cut can part them. Undefined when nothing lies before it.
 */
export function chooseCut(conversation: Conversation, budget: number, projection: Projection): number | undefined {
  const { sent } = conversation;
  const mostTurns = KEPT_TURNS + (conversation.endsWithAnswer ? 0 : 1);
  let [tokens, turns] = [0, 0];
  let cut: number | undefined;
  for (const entry of sent.toReversed()) {
    tokens += tokensOf(entry, projection);
    const row = firstRowOf(entry);
    if (row === undefined) continue;
    // The newest stays, whatever its size.
    if (cut !== undefined && (tokens > budget || turns === mostTurns)) break;
    if (entry.role === 'user') turns++;
    if (entry.role === 'user' || turns === 0) cut = row;
  }
  return cut !== undefined && sent.some((entry) => (firstRowOf(entry) ?? Infinity) < cut) ? cut : undefined;
}
