import { REVIEW_BY_HAND, type Summary } from '../../../shared/compaction';
import type { Turn } from '../../core/agent/turn';
import type { Chats } from '../../core/chat/chats';
import type { Words } from '../../core/compaction/checkpoint';
import { causeOf, compact } from '../../core/compaction/compact';
import { review } from '../../core/compaction/review';
import type { View } from '../../core/views';

const UNNEEDED = 'There is nothing to compact yet: the most recent turns always stay as they are.';

/** Resolves when it is done. What goes wrong is thrown, and leaves no row in the chat. */
export async function compactByHand(
  chats: Chats,
  { chatId, view }: { chatId: string; view: View },
  isReviewed: boolean,
): Promise<void> {
  const chat = await chats.get(chatId);
  if (chat.log.state.rowCount === 0) throw new Error(UNNEEDED);
  await chat.withModel(async (turn) => {
    const wasUnfinished = turn.log.state.endsWithRemedy;
    try {
      const outcome = await compact(turn, {
        review: isReviewed ? (summary) => reviewAsTurn(turn, summary) : undefined,
      }).catch((error: unknown) => {
        throw new Error(`The chat could not be compacted. ${causeOf(error)}`, { cause: error });
      });
      if (outcome === 'unneeded') throw new Error(UNNEEDED);
      if (outcome === 'compacted') view.notify('view/announce', { text: 'The chat is compacted.' });
    } finally {
      // Only the last row can offer to go on.
      if (wasUnfinished && !turn.log.state.endsWithRemedy) {
        turn.notify({ level: 'info', title: 'The last turn is not finished.', remedy: 'continue' });
      }
    }
  });
}

/** Within a turn, so that the card is closed if the window goes while it waits. */
async function reviewAsTurn(turn: Turn, summary: Summary): Promise<Words[] | undefined> {
  turn.record({ type: 'turn-started' });
  return review(turn, REVIEW_BY_HAND, summary).finally(() => turn.record({ type: 'turn-ended' }));
}
