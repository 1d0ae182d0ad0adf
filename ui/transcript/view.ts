import { createContext, use, type Context } from 'react';
import { createStore, useStore, type StoreApi } from 'zustand';
import { useChat, type ChatState } from '../shell/chat-store';
import { createViewport, type Viewport } from './list/viewport';
import { createRowLoader, type RowLoader } from './store/row-loader';
import type { HeldRows } from './store/held-rows';

/** Everything that the transcript keeps about the chat on screen. It outlives the rows' components. */
export interface View {
  chatId: string;
  rows: RowLoader;
  viewport: Viewport;
  /** Whether a row's disclosure is open, by the row's index. */
  expanded: StoreApi<Record<number, boolean>>;
  /** Whether the real row of the message being sent is among these rows. */
  hasArrived(text: string, held: HeldRows): boolean;
  /** Starts listening. Returns a function that stops it. */
  connect(): () => void;
}

export const ViewContext: Context<View | undefined> = createContext<View | undefined>(undefined);

/** It opens at the chat's end, unless `firstRow` is given. */
export function createView(chatId: string, firstRow?: number): View {
  const rows = createRowLoader(chatId);
  const viewport = createViewport(rows);
  if (firstRow !== undefined) viewport.goTo(firstRow);
  /** The row count when the last message was sent. Unknown when that was before the first page. */
  let sentAt: number | undefined;

  function noteSending({ outgoing }: ChatState, before: ChatState): void {
    if (outgoing?.chatId !== chatId || outgoing === before.outgoing) return;
    const { sequence, rowCount } = rows.store.getState();
    sentAt = sequence === undefined ? undefined : rowCount;
    viewport.resume();
  }

  return {
    chatId,
    rows,
    viewport,
    expanded: createStore(() => ({})),
    hasArrived: (text, held) =>
      [...held.current].some(
        ([index, row]) => row.kind === 'user' && (sentAt === undefined ? row.text === text : index >= sentAt),
      ),
    connect() {
      const stops = [rows.connect(), useChat.subscribe(noteSending)];
      return () => stops.forEach((stop) => stop());
    },
  };
}

export function useView(): View {
  const view = use(ViewContext);
  if (!view) throw new Error('This belongs inside the transcript.');
  return view;
}

/** The message being sent, until its real row takes over. */
export function useOutgoing(): ChatState['outgoing'] {
  const view = useView();
  const outgoing = useChat((state) => (state.outgoing?.chatId === view.chatId ? state.outgoing : undefined));
  return useStore(view.rows.store, (held) =>
    outgoing && !view.hasArrived(outgoing.text, held) ? outgoing : undefined,
  );
}

/** The state of a row's disclosure, and a function that toggles it. `isLive` content is worth following as it grows. */
export function useExpanded(index: number, isLive = false, startsOpen = false): [boolean, () => void] {
  const { expanded, viewport } = useView();
  const isOpen = useStore(expanded, (state) => state[index] ?? startsOpen);
  function toggle(): void {
    // Following would push what the reader just opened out of sight.
    if (!isOpen && !isLive) viewport.pauseFor(index);
    if (isOpen) viewport.resumeAfter(index);
    expanded.setState({ [index]: !isOpen });
  }
  return [isOpen, toggle];
}

/** Whether nothing runs in the chat on screen, and no message is on its way. */
export function useIsIdle(): boolean {
  return useChat(({ chat, outgoing }) => chat?.activity.kind === 'idle' && outgoing?.chatId !== chat.id);
}
