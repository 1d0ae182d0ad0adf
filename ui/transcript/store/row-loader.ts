import { createStore, type StoreApi } from 'zustand';
import { messageOf } from '../../../shared/errors';
import { ANSWER_PREVIEW, type Row } from '../../../shared/rows';
import { rpc } from '../../shell/rpc';
import { keepOnly, noRows, receiveBatch, receivePage, rowAt, type HeldRows } from './held-rows';

const PAGE_ROWS = 50;
/** Rows this near the screen are fetched before they are needed. */
const FETCH_MARGIN = 20;
/** Rows farther than this from both the screen and the end are let go. */
const KEEP_MARGIN = 100;
const MOST_HELD = 400;

/** The rows on screen, and the one that has the focus, wherever it is. */
interface Shown {
  first: number;
  last: number;
  focused?: number;
}

export interface RowLoader {
  store: StoreApi<HeldRows & { problem?: string }>;
  show(shown: Shown): void;
  /** Lets go of huge replies that have ended and are not `mounted`, so that they come back as previews. */
  trimReplies(mounted: number[]): void;
  /** Loading stops at a `problem`, until this is called. */
  retry(): void;
  /** Starts listening and loading. Returns a function that stops both. */
  connect(): () => void;
}

/** Keeps the rows around the screen current, one page request at a time. */
export function createRowLoader(chatId: string): RowLoader {
  const store: RowLoader['store'] = createStore(() => noRows);
  let shown: Shown | undefined;
  let isConnected = false;
  let isLoading = false;
  /** The rows of huge replies that are held whole. */
  const overlong = new Set<number>();

  function hold(held: HeldRows): void {
    const isFull = held.current.size + held.outdated.size > MOST_HELD;
    store.setState(isFull ? keepOnly(held, (index) => isWorthKeeping(index, held, shown)) : held);
  }

  async function loadMissing(): Promise<void> {
    if (!isConnected || isLoading || store.getState().problem !== undefined) return;
    const wanted = nextPage(store.getState(), shown);
    if (!wanted) return;
    isLoading = true;
    try {
      const page = await rpc.request('chat/rows', { chatId, ...wanted });
      if (page.rows.length === 0 && wanted.start !== undefined) throw new Error('Part of this chat is missing.');
      hold(receivePage(store.getState(), page));
    } catch (error) {
      store.setState({ problem: messageOf(error) });
    }
    isLoading = false;
    void loadMissing();
  }

  return {
    store,
    show(next) {
      shown = next;
      void loadMissing();
    },
    trimReplies(mounted) {
      const unseen = [...overlong].filter((index) => !mounted.includes(index));
      for (const index of unseen) overlong.delete(index);
      if (unseen.length > 0) store.setState(keepOnly(store.getState(), (index) => !unseen.includes(index)));
    },
    retry() {
      store.setState({ problem: undefined });
      void loadMissing();
    },
    connect() {
      const stopListening = rpc.on('chat/rows', (batch) => {
        if (batch.chatId !== chatId) return;
        hold(receiveBatch(store.getState(), batch));
        for (const { op, index } of batch.changes) {
          if (op === 'end-reply' && isOverlong(rowAt(store.getState(), index))) overlong.add(index);
        }
        void loadMissing();
      });
      isConnected = true;
      void loadMissing();
      return () => {
        isConnected = false;
        stopListening();
      };
    },
  };
}

function isOverlong(row: Row | undefined): boolean {
  return row?.kind === 'reply' && Math.max(row.answer.length, row.reasoning.length) > ANSWER_PREVIEW;
}

function isWorthKeeping(index: number, { rowCount }: HeldRows, shown?: Shown): boolean {
  if (index >= rowCount - KEEP_MARGIN) return true;
  if (shown?.focused !== undefined && Math.abs(index - shown.focused) <= FETCH_MARGIN) return true;
  return shown !== undefined && index >= shown.first - KEEP_MARGIN && index <= shown.last + KEEP_MARGIN;
}

function nextPage(held: HeldRows, shown?: Shown): { start?: number; count: number } | undefined {
  if (held.sequence === undefined) return { count: PAGE_ROWS };
  if (!shown) return undefined;
  const { first, last, focused } = shown;
  const missing =
    firstMissing(held, first, last) ??
    firstMissing(held, first - FETCH_MARGIN, last + FETCH_MARGIN) ??
    (focused === undefined ? undefined : firstMissing(held, focused, focused));
  if (missing === undefined) return undefined;
  // Ends where the held rows begin, when the reader is scrolling up towards it.
  let end = missing + 1;
  while (end < missing + PAGE_ROWS && end < held.rowCount && !held.current.has(end)) end++;
  const start = held.current.has(missing - 1) ? missing : Math.max(0, end - PAGE_ROWS);
  return { start, count: end - start };
}

function firstMissing({ current, rowCount }: HeldRows, first: number, last: number): number | undefined {
  for (let index = Math.max(0, first); index <= Math.min(last, rowCount - 1); index++) {
    if (!current.has(index)) return index;
  }
  return undefined;
}
