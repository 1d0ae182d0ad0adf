import type { LogState } from '../log/log-state';
import type { Conversation } from './conversation';
import { callTokens } from './entries';

export const READ_IN_PAGES: string = 'Read it in pages with offset and limit, or use context_search_result.';

const WITHHELD = `The whole result no longer fits in the context, so none of it was sent. ${READ_IN_PAGES}`;

/** Puts guidance in place of each full read that the log says was taken back. */
export function applyWithholding(conversation: Conversation, { withheldRows }: LogState): void {
  if (!withheldRows) return;
  for (const made of conversation.sent.flatMap((entry) => (entry.role === 'assistant' ? entry.calls : []))) {
    if (!withheldRows.includes(made.row)) continue;
    made.call = { ...made.call, result: WITHHELD, failed: true };
    made.tokens = callTokens(made.call, WITHHELD);
  }
}
