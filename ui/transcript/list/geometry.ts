import { Virtualizer } from '@tanstack/react-virtual';

const ESTIMATED_ROW_HEIGHT = 96;
const TOP_PADDING = 8;
/** Far below any browser's tallest element, even when zoomed, and low enough to keep fractions of a pixel. */
const MOST_HEIGHT = 2_000_000;
const BLOCK_ROWS = 100;
const STRETCH_ROWS = 4 * BLOCK_ROWS;

/**
 * Where each row lies in the feed. Only a stretch of rows around the reader is laid out one by one, so no cost depends on
 * the chat's length. The rest are evenly spaced, which is all that the scroll bar needs.
 */
export interface Geometry {
  /** Moves the stretch to a row. That can move every row, so the scroll position must be set afterwards. */
  arrange(around: number, rowCount: number): void;
  measure(index: number, height: number): void;
  topOf(index: number): number;
  heightOf(index: number): number;
  rowAt(y: number): number;
  height(): number;
}

export function createGeometry(): Geometry {
  const heights = new Map<number, number>();
  const heightOf = (index: number) => heights.get(index) ?? ESTIMATED_ROW_HEIGHT;
  let rowCount = 0;
  let start = 0;
  let end = 0;
  let spacing = ESTIMATED_ROW_HEIGHT;
  let stretch = layOutStretch(0, heightOf);

  const stretchTop = () => TOP_PADDING + start * spacing;
  const stretchBottom = () => stretchTop() + stretch.getTotalSize();

  function topOf(index: number): number {
    if (index < start) return TOP_PADDING + index * spacing;
    const bottom = stretchBottom();
    const item = stretch.measurementsCache[index - start];
    return item ? stretchTop() + item.start : bottom + (index - end) * spacing;
  }

  function unboundedRowAt(y: number): number {
    if (y < stretchTop()) return Math.floor((y - TOP_PADDING) / spacing);
    if (y >= stretchBottom()) return end + Math.floor((y - stretchBottom()) / spacing);
    return start + (stretch.getVirtualItemForOffset(y - stretchTop())?.index ?? 0);
  }

  return {
    topOf,
    heightOf,
    height: () => topOf(rowCount),
    rowAt: (y) => Math.max(0, Math.min(unboundedRowAt(y), rowCount - 1)),
    measure(index, height) {
      if (heights.get(index) === height) return;
      if (index >= start && index < end) stretch.resizeItem(index - start, height);
      heights.set(index, height);
    },
    arrange(around, count) {
      const first = Math.max(0, Math.floor(around / BLOCK_ROWS) - 1) * BLOCK_ROWS;
      if (first === start && count === rowCount) return;
      rowCount = count;
      start = first;
      end = Math.min(first + STRETCH_ROWS, count);
      spacing = Math.min(ESTIMATED_ROW_HEIGHT, Math.ceil(MOST_HEIGHT / count));
      stretch = layOutStretch(end - start, (offset) => heightOf(first + offset));
    },
  };
}

/** The virtualizer is given no scroller: its rows are not the scroller's, and the viewport keeps the reader's place. */
function layOutStretch(count: number, estimateSize: (offset: number) => number): Virtualizer<Element, Element> {
  const ignore = () => {};
  const stretch = new Virtualizer<Element, Element>({
    count,
    estimateSize,
    getScrollElement: () => null,
    scrollToFn: ignore,
    observeElementRect: ignore,
    observeElementOffset: ignore,
  });
  stretch.shouldAdjustScrollPositionOnItemSizeChange = () => false;
  return stretch;
}
