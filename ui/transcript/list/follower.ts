import { createGeometry } from './geometry';
import { findLandmark, type Landmark } from './landmark';
import { trackScrollPosition, type ScrollPosition } from './scroll-position';

/** The space left above a row that the view moves to. */
const MARGIN = 8;

/** The top of the view is `offset` pixels below the top of `row`. */
interface Place {
  row: number;
  offset: number;
}

/** Keeps the view at the chat's end until the reader leaves it, and then exactly where the reader left it. */
export interface Follower {
  /** Returns a function that lets go of the elements. */
  attach(scroller: HTMLElement, feed: HTMLElement): () => void;
  /** Measures and places the mounted rows, and scrolls to match. False while there is no view to lay them out in. */
  layOut(): boolean;
  /** To be called when every row near the view is measured. Gives up a place that the view cannot scroll to. */
  settle(): void;
  pause(): void;
  resume(): void;
  /** Pauses while a row's disclosure is open. */
  pauseFor(index: number): void;
  /** Resumes if the last disclosure that paused has closed, and the reader has not moved since. */
  resumeAfter(index: number): void;
  /** Stops following, and moves to a row unless some of it is in view. */
  goTo(index: number): void;
  /** Scrolls to a mounted row's `part`, unless all of it is in view. `lead` is the share of the view to leave above it. */
  reveal(index: number, part: Element | Range, lead?: number): void;
  rowsInView(overscan?: number): { first: number; last: number };
  /** The row that the view is tied to. */
  readingRow(): number;
  isAway(): boolean;
}

interface FollowerOptions {
  articles: ReadonlyMap<number, HTMLElement>;
  rowCount(): number;
  /** The place has changed, and wants laying out. */
  onChange(): void;
  /** The reader has scrolled. */
  onScroll(): void;
}

export function createFollower({ articles, rowCount, onChange, onScroll }: FollowerOptions): Follower {
  const geometry = createGeometry();
  let view: { scroller: HTMLElement; feed: HTMLElement; position: ScrollPosition } | undefined;
  /** Undefined while following. */
  let place: Place | undefined;
  /** In the row that the view's top cuts. Once that row fills the view, this keeps the place true as the row changes. */
  let landmark: (Landmark & { row: number }) | undefined;
  let isRising = false;
  /** A wheel event can notice a scroll before its own event comes. */
  let isScrollUndrawn = false;
  const pausingRows = new Set<number>();

  const viewTop = () => view?.position.top() ?? 0;
  const viewHeight = () => view?.scroller.clientHeight ?? 0;
  const placeAt = (row: number): Place => ({ row, offset: viewTop() - geometry.topOf(row) });
  /** A row that has only just been mounted has been neither measured nor seen. */
  const isDrawn = (index: number) => Boolean(articles.get(index)?.style.top);
  const readingRow = () => place?.row ?? rowCount() - 1;

  function rowsInView(overscan = 0): { first: number; last: number } {
    return { first: geometry.rowAt(viewTop() - overscan), last: geometry.rowAt(viewTop() + viewHeight() + overscan) };
  }

  function isInView(index: number): boolean {
    const top = viewTop();
    return isDrawn(index) && geometry.topOf(index) < top + viewHeight() && geometry.topOf(index + 1) > top;
  }

  /** It names an edge that the reader can see, if there is one, so that what loads or changes above cannot move it. */
  function currentPlace(): Place {
    if (viewTop() === 0) return placeAt(0);
    const seen = [...articles.keys()].filter(isInView).toSorted((a, b) => a - b);
    const row = seen.find((index) => geometry.topOf(index) >= viewTop()) ?? seen[0];
    return row === undefined ? { row: geometry.rowAt(viewTop()), offset: 0 } : placeAt(row);
  }

  function noticeScroll(): void {
    const moved = view?.position.takeMove();
    if (!view || !moved) return;
    // When the view grows, the browser scrolls up but stays at the end. That is not the reader's doing.
    const isAtEnd = view.position.isAtEnd();
    if (moved < 0 && isAtEnd && !place) return;
    place = moved > 0 && (isAtEnd || !place) ? undefined : currentPlace();
    isRising = moved < 0;
    isScrollUndrawn = true;
    pausingRows.clear();
    onScroll();
  }

  function chooseLandmark(scroller: HTMLElement): typeof landmark {
    if (!place) return undefined;
    const row = geometry.rowAt(viewTop());
    const article = articles.get(row);
    if (!article || geometry.topOf(row) >= viewTop()) return undefined;
    const last = landmark?.row === row ? landmark : undefined;
    const found = findLandmark(article, scroller.getBoundingClientRect(), isRising, last);
    return found && { ...found, row };
  }

  /** A row outside the stretch has less room than it needs, and would be drawn over others. Clipped, it stays focusable. */
  function drawRow(index: number, { style }: HTMLElement, shift: number): void {
    const top = geometry.topOf(index);
    const excess = geometry.heightOf(index) - (geometry.topOf(index + 1) - top);
    style.top = `${top + shift}px`;
    style.clipPath = excess > 0 ? `inset(0 0 ${excess}px)` : '';
  }

  function layOut(): boolean {
    if (!view || viewHeight() === 0) return false;
    const { scroller, feed, position } = view;
    noticeScroll();
    if (place && place.row === landmark?.row && isDrawn(place.row)) place.offset += landmark.moved();
    for (const [index, article] of articles) geometry.measure(index, article.offsetHeight);
    geometry.arrange(readingRow(), rowCount());
    position.hold(place && geometry.topOf(place.row) + place.offset, (shift) => {
      feed.style.height = `${geometry.height() + shift}px`;
      for (const [index, article] of articles) drawRow(index, article, shift);
    });
    landmark = chooseLandmark(scroller);
    isScrollUndrawn = false;
    return true;
  }

  /** `choose` is asked once any scroll that has not been heard of yet is accounted for. */
  function moveTo(choose: () => Place | undefined): void {
    noticeScroll();
    view?.position.interrupt();
    place = choose();
    landmark = undefined;
    isRising = false;
    pausingRows.clear();
    onChange();
  }

  function pause(): void {
    noticeScroll();
    place ??= currentPlace();
  }

  function resume(): void {
    moveTo(() => undefined);
  }

  // Following scrolls too, and has laid everything out by then.
  function onScrollEvent(): void {
    if (isScrollUndrawn || view?.position.hasMoved()) onChange();
  }

  // A smooth scroll starts with a pixel or two, which following would undo before it counted as leaving.
  function onWheel({ deltaX, deltaY, ctrlKey }: WheelEvent): void {
    if (!view?.position.canScroll() || ctrlKey || Math.abs(deltaY) <= Math.abs(deltaX)) return;
    if (deltaY < 0) pause();
    else if (place && view.position.isAtEnd()) resume();
  }

  return {
    layOut,
    pause,
    rowsInView,
    readingRow,
    resume,
    pauseFor(index) {
      noticeScroll();
      if (!place || pausingRows.size > 0) pausingRows.add(index);
      pause();
    },
    resumeAfter(index) {
      noticeScroll();
      if (pausingRows.delete(index) && pausingRows.size === 0) resume();
    },
    goTo: (index) => moveTo(() => (isInView(index) ? placeAt(index) : { row: index, offset: -MARGIN })),
    isAway: () => place !== undefined && view?.position.isAtEnd() === false,
    reveal(index, part, lead = 0) {
      const article = articles.get(index);
      if (!view || !article) return;
      const { top, bottom } = part.getBoundingClientRect();
      const frame = view.scroller.getBoundingClientRect();
      if (top >= frame.top && bottom <= frame.bottom) return;
      moveTo(() => ({ row: index, offset: top - article.getBoundingClientRect().top - MARGIN - lead * frame.height }));
    },
    settle() {
      if (!view || !place) return;
      // With nothing to scroll, the reader would have no way back to the end.
      if (!view.position.canScroll()) place = undefined;
      else if (view.position.isAtEnd()) place = placeAt(place.row);
    },
    attach(scroller, feed) {
      view = { scroller, feed, position: trackScrollPosition(scroller, onChange) };
      scroller.addEventListener('scroll', onScrollEvent, { passive: true });
      scroller.addEventListener('wheel', onWheel, { passive: true });
      return () => {
        view = undefined;
        scroller.removeEventListener('scroll', onScrollEvent);
        scroller.removeEventListener('wheel', onWheel);
      };
    },
  };
}
