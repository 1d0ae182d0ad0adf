import {
  defaultRangeExtractor,
  useVirtualizer,
  type Range,
  type ReactVirtualizer,
  type VirtualItem,
  type Virtualizer,
} from '@tanstack/react-virtual';
import { useCallback, useEffect, useLayoutEffect, type RefObject } from 'react';
import { useStore } from 'zustand';
import { useView } from '../view';

const ESTIMATED_ROW_HEIGHT = 96;

/** Decides which rows are mounted, the `focused` one always among them, and has them loaded. */
export function useVirtualRows(
  scroller: RefObject<HTMLElement | null>,
  focused?: number,
): ReactVirtualizer<HTMLElement, HTMLElement> {
  const { rows, follower } = useView();
  const count = useStore(rows.store, ({ rowCount }) => rowCount);
  const isFollowing = useStore(follower.store, (state) => state.isFollowing);

  // oxlint-disable-next-line react/incompatible-library -- Rows receive only `measureElement`, which never changes.
  const virtualizer = useVirtualizer<HTMLElement, HTMLElement>({
    count,
    getScrollElement: () => scroller.current,
    estimateSize: () => ESTIMATED_ROW_HEIGHT,
    initialOffset: () => count * ESTIMATED_ROW_HEIGHT,
    anchorTo: isFollowing ? 'end' : 'start',
    overscan: 3,
    paddingStart: 8,
    rangeExtractor: useCallback((range: Range) => including(focused, defaultRangeExtractor(range)), [focused]),
    // A row that grows then moves its neighbours without a React render.
    directDomUpdates: true,
    directDomUpdatesMode: 'position',
    onChange: follower.settle,
  });

  useLayoutEffect(() => {
    virtualizer.shouldAdjustScrollPositionOnItemSizeChange = isAboveReader;
  }, [virtualizer]);
  useLayoutEffect(() => follower.settle());

  const { startIndex: first = count - 1, endIndex: last = count - 1 } = virtualizer.calculateRange() ?? {};
  useEffect(() => rows.show({ first, last, focused }), [rows, first, last, focused]);
  return virtualizer;
}

function including(index: number | undefined, indexes: number[]): number[] {
  return index === undefined || indexes.includes(index) ? indexes : [...indexes, index].toSorted((a, b) => a - b);
}

/** Unlike the default, this also holds while scrolling up, when the cards of rows above are still loading. */
function isAboveReader(item: VirtualItem, _delta: number, list: Virtualizer<HTMLElement, HTMLElement>): boolean {
  const top = list.scrollOffset ?? 0;
  return list.itemSizeCache.has(item.key) ? item.end <= top : item.start < top;
}
