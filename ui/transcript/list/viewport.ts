import { createStore, type StoreApi } from 'zustand';
import { rowAt } from '../store/held-rows';
import type { RowLoader } from '../store/row-loader';
import { createFollower, type Follower } from './follower';
import { createMountBudget } from './mount-budget';

/** Rows are mounted this many pixels beyond each edge of the view. */
const OVERSCAN = 250;
/** And this many more, also around the focus, so that a screen reader always finds a next row to move to. */
const NEIGHBOURS = 2;

/** Which rows are mounted, and where the reader is among them. */
export interface Viewport extends Omit<Follower, 'attach' | 'layOut' | 'settle'> {
  store: StoreApi<{ mounted: number[]; isAway: boolean }>;
  /** Returns a function that lets go of the elements. */
  attach(scroller: HTMLElement, feed: HTMLElement): () => void;
  /** Positions a row's element until the function returned is called. */
  register(index: number, article: HTMLElement): () => void;
  /** To be called once the mounted rows have been drawn. */
  update(): void;
  /** To be called once a row's text has been formatted, which need not change its size. */
  noteFormatted(): void;
  /** A row's element, once it is mounted and formatted. Undefined if the reader scrolls, or asks for another, meanwhile. */
  articleFor(index: number): Promise<HTMLElement | undefined>;
  /** The row that `articleFor` is waiting for. */
  destination(): number | undefined;
  /** Keeps this row mounted, wherever the reader scrolls. */
  setFocused(index: number | undefined): void;
}

export function createViewport(rows: RowLoader): Viewport {
  const store: Viewport['store'] = createStore(() => ({ mounted: [] as number[], isAway: false }));
  const articles = new Map<number, HTMLElement>();
  const rowCount = () => rows.store.getState().rowCount;
  const follower = createFollower({ articles, rowCount, onChange: update, onScroll: () => deliver(undefined) });
  const isAffordable = createMountBudget(update);
  const sizes = new ResizeObserver(() => {
    follower.layOut();
    // Mounting a row now would resize something that this frame can no longer report.
    if (!isFollowingSameRows()) setTimeout(update);
  });
  let focused: number | undefined;
  let awaited: { index: number; resolve(article: HTMLElement | undefined): void } | undefined;
  let isComplete = false;

  function deliver(article: HTMLElement | undefined): void {
    awaited?.resolve(article);
    awaited = undefined;
  }

  /** Nearest to the reader first. */
  function wantedRows(): number[] {
    const { first, last } = follower.rowsInView(OVERSCAN);
    const centre = follower.readingRow();
    const wanted = new Set([
      ...withNeighbours(first, last),
      ...[focused, awaited?.index].flatMap((index) => (index === undefined ? [] : withNeighbours(index, index))),
    ]);
    return [...wanted]
      .filter((index) => index >= 0 && index < rowCount())
      .toSorted((a, b) => Math.abs(a - centre) - Math.abs(b - centre));
  }

  /** As while a reply streams, when there is nothing to do but keep its end in view. */
  function isFollowingSameRows(): boolean {
    const { mounted, isAway } = store.getState();
    const wanted = wantedRows();
    if (!isComplete || isAway || follower.isAway()) return false;
    return wanted.length === mounted.length && wanted.every((index) => articles.has(index));
  }

  function mount(wanted: number[]): void {
    const before = store.getState();
    const held = rows.store.getState();
    const mounted = wanted
      .filter((index) => {
        const row = rowAt(held, index);
        return row && (before.mounted.includes(index) || isAffordable(row));
      })
      .toSorted((a, b) => a - b);
    if (mounted.join() !== before.mounted.join()) store.setState({ mounted });
  }

  function update(): void {
    if (!follower.layOut()) return;
    const wanted = wantedRows();
    isComplete = wanted.every((index) => articles.has(index));
    if (isComplete) follower.settle();
    const arrived = awaited && articles.get(awaited.index);
    if (arrived && !arrived.querySelector('.markdown[aria-busy]')) deliver(arrived);
    rows.trimReplies(store.getState().mounted);
    rows.show({ ...follower.rowsInView(OVERSCAN), focused: focused ?? awaited?.index });
    if (store.getState().isAway !== follower.isAway()) store.setState({ isAway: follower.isAway() });
    mount(wanted);
  }

  return {
    ...follower,
    store,
    update,
    noteFormatted() {
      if (awaited) update();
    },
    destination: () => awaited?.index,
    articleFor(index) {
      deliver(undefined);
      return new Promise((resolve) => {
        if (index < 0) return resolve(undefined);
        awaited = { index, resolve };
        update();
      });
    },
    setFocused(index) {
      if (focused === index) return;
      focused = index;
      update();
    },
    register(index, article) {
      articles.set(index, article);
      sizes.observe(article);
      return () => {
        articles.delete(index);
        sizes.unobserve(article);
      };
    },
    attach(scroller, feed) {
      const detach = follower.attach(scroller, feed);
      const frame = [scroller, ...scroller.children].filter((element) => element !== feed);
      frame.forEach((element) => sizes.observe(element));
      // A token changes neither; the row that it grows reports its own size.
      const unsubscribe = rows.store.subscribe((held, before) => {
        if (!isComplete || held.rowCount !== before.rowCount) update();
      });
      return () => {
        frame.forEach((element) => sizes.unobserve(element));
        unsubscribe();
        detach();
      };
    },
  };
}

function withNeighbours(first: number, last: number): number[] {
  return Array.from({ length: last - first + 1 + 2 * NEIGHBOURS }, (_, offset) => first - NEIGHBOURS + offset);
}
