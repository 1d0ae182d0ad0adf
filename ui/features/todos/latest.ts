import { create } from 'zustand';
import type { LatestTodos, TodosCardData } from '../../../shared/todos';
import { useChat, type ChatState } from '../../shell/chat-store';
import { rpc } from '../../shell/rpc';

/** The list of the chat on screen. */
const useLatest = create<{ list?: LatestTodos }>(() => ({}));

export function useLatestTodos<Part>(select: (list: LatestTodos) => Part): Part | undefined {
  return useLatest(({ list }) => list && select(list));
}

/** Counts the changes, so that a late answer from the host cannot undo a newer one. */
let version = 0;

function load(chatId: string): void {
  const asked = ++version;
  rpc.request('todos/latest', { chatId }).then(
    (list) => asked === version && useLatest.setState({ list }),
    // Nobody asked for this, and each list still opens with its details.
    () => {},
  );
}

function follow({ chat }: ChatState, before?: ChatState): void {
  const old = before?.chat;
  if (!chat || chat === old) return;
  if (chat.id !== old?.id) useLatest.setState({ list: undefined });
  const hasGoneBack = chat.replaced.at(-1)?.end !== old?.replaced.at(-1)?.end;
  if (chat.id !== old?.id || hasGoneBack) load(chat.id);
}

follow(useChat.getState());
useChat.subscribe(follow);
// The same chat opens again when another window has written to it.
rpc.on('chat/opened', ({ status }) => load(status.id));

// In the same frame as the row itself, so that one list closes as the next opens.
rpc.on('chat/rows', ({ chatId, changes }) => {
  for (const change of changes) {
    if (change.op !== 'set' || change.row.kind !== 'tool' || change.row.card?.kind !== 'todos') continue;
    if (chatId !== useChat.getState().chat?.id || change.index < (useLatest.getState().list?.row ?? 0)) continue;
    version++;
    useLatest.setState({ list: { row: change.index, ...(change.row.card.data as TodosCardData) } });
  }
});
