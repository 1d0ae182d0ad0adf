import { defaultRangeExtractor, useVirtualizer, type Range } from '@tanstack/react-virtual';
import { useCallback, useLayoutEffect, useMemo, useRef, useState, type KeyboardEvent, type ReactNode } from 'react';
import type { FileDiff } from '../../../shared/cards';
import { hasText } from '../../components/diff/file-parts';
import { announce } from '../../components/live-region';
import { acceptanceOf, type Rejected } from './choices';
import { outlineOf, type Item } from './outline';
import { destinationOf } from './tree-keys';
import { FileRow, HunkRow, LineRow } from './tree-rows';
import { useColours } from './use-colours';

interface DiffTreeProps {
  files: FileDiff[];
  /** Absent when nothing can be chosen. */
  rejected?: Rejected;
  /** The positions of the files that show no lines. */
  folded: ReadonlySet<number>;
  keysId: string;
  onFold(file: number): void;
  onToggle(file: number, hunk?: number): void;
  onOpen(file: number): void;
}

const LEVELS = { file: 1, hunk: 2, line: 3 };
const HEIGHTS = { file: 29, hunk: 24, line: 18 };

/** Files, hunks and lines. It draws those in view, the file that they belong to, and the one with the focus. */
export function DiffTree({ files, rejected, folded, keysId, onFold, onToggle, onOpen }: DiffTreeProps): ReactNode {
  const outline = useMemo(() => outlineOf(files), [files]);
  const items = useMemo(
    () => outline.filter(({ kind, file }) => kind === 'file' || !folded.has(file)),
    [outline, folded],
  );
  const fileRows = useMemo(() => [...items.keys()].filter((index) => items[index]!.kind === 'file'), [items]);
  const [cursor, setCursor] = useState<Pick<Item, 'file' | 'key'>>({ file: 0, key: 0 });
  const active = useMemo(() => {
    const index = items.findIndex(({ file, key }) => key === cursor.key && file === cursor.file);
    return index === -1 ? (fileRows[cursor.file] ?? 0) : index;
  }, [items, fileRows, cursor]);

  const scroller = useRef<HTMLDivElement>(null);
  const headingAbove = useCallback((index: number) => fileRows[items[index]?.file ?? 0]!, [fileRows, items]);
  // oxlint-disable-next-line react/incompatible-library -- Nothing that it returns is memoized.
  const virtualizer = useVirtualizer({
    count: items.length,
    getScrollElement: () => scroller.current,
    estimateSize: (index) => HEIGHTS[items[index]!.kind],
    getItemKey: useCallback((index: number) => items[index]!.key, [items]),
    overscan: 8,
    // Clear of the file's name, which stays at the top.
    scrollPaddingStart: 64,
    useFlushSync: false,
    rangeExtractor: useCallback(
      (range: Range) =>
        [...new Set([...defaultRangeExtractor(range), headingAbove(range.startIndex), active])].sort((a, b) => a - b),
      [headingAbove, active],
    ),
  });
  const drawn = virtualizer.getVirtualItems();
  const pinned = headingAbove(virtualizer.range?.startIndex ?? 0);
  const coloursOf = useColours(
    drawn.map(({ index }) => items[index]!).flatMap((item) => (item.kind === 'line' ? item.stretch : [])),
  );

  // The tree takes the focus on opening, and keeps it when the row that had it goes.
  const holdsFocus = useRef(true);
  useLayoutEffect(() => {
    holdsFocus.current ||= scroller.current === document.activeElement;
    if (!holdsFocus.current || !document.hasFocus()) return;
    const row = scroller.current?.querySelector<HTMLElement>('[role=treeitem][tabindex="0"]');
    if (!row?.contains(document.activeElement)) row?.focus({ preventScroll: true });
  });

  function choose({ file, hunk, kind }: Item): void {
    if (!rejected) return;
    const part = files[file]!.isAdjustable ? hunk : undefined;
    onToggle(file, part);
    // A row that is not itself checked says nothing.
    if (kind === 'line' || part !== hunk) {
      const verdict = acceptanceOf(rejected, files, file, part) === true ? 'rejected' : 'accepted';
      announce(`${part === undefined ? 'File' : 'Hunk'} ${verdict}`);
    }
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey || (event.target as Element).matches('button')) return;
    const item = items[active]!;
    const file = files[item.file]!;
    const foldKey = folded.has(item.file) ? 'ArrowRight' : 'ArrowLeft';
    const destination = destinationOf(event.key, items, active);
    if (event.key === foldKey && item.kind === 'file' && file.hunks.length > 0) onFold(item.file);
    else if (event.key === ' ') choose(item);
    else if (event.key === 'Enter' && hasText(file)) onOpen(item.file);
    else if (destination === undefined) return;
    else {
      setCursor(items[destination]!);
      virtualizer.scrollToIndex(destination, { align: event.key.length === 1 ? 'start' : 'auto' });
    }
    event.preventDefault();
  }

  return (
    <div
      ref={scroller}
      className="review-tree"
      role="tree"
      aria-label="Changes"
      aria-describedby={keysId}
      tabIndex={-1}
      onKeyDown={onKeyDown}
      onFocus={() => (holdsFocus.current = true)}
      onBlur={({ relatedTarget }) => (holdsFocus.current &&= !relatedTarget)}
    >
      <div role="none" style={{ height: virtualizer.getTotalSize() }}>
        {drawn.map(({ index, key, start }) => {
          const item = items[index]!;
          const { kind, file, hunk } = item;
          const diff = files[file]!;
          const acceptance = rejected && acceptanceOf(rejected, files, file, hunk);
          const isChoice = kind === 'file' || (kind === 'hunk' && diff.isAdjustable);
          const choice = { acceptance: isChoice ? acceptance : undefined, onToggle: () => choose(item) };
          return (
            <div
              key={key}
              ref={virtualizer.measureElement}
              data-index={index}
              className={`review-${kind}${acceptance === false ? ' review-rejected' : ''}`}
              style={index === pinned ? { position: 'sticky', zIndex: 1 } : { transform: `translateY(${start}px)` }}
              role="treeitem"
              aria-level={LEVELS[kind]}
              aria-posinset={item.position + 1}
              aria-setsize={item.siblings}
              aria-checked={choice.acceptance}
              aria-expanded={kind === 'file' && diff.hunks.length > 0 ? !folded.has(file) : undefined}
              tabIndex={index === active ? 0 : -1}
              onFocus={() => setCursor(item)}
            >
              {item.kind === 'file' && (
                <FileRow
                  file={diff}
                  isFolded={folded.has(file)}
                  onFold={() => onFold(file)}
                  onOpen={() => onOpen(file)}
                  {...choice}
                />
              )}
              {item.kind === 'hunk' && <HunkRow item={item} {...choice} />}
              {item.kind === 'line' && <LineRow line={item.line} tokens={coloursOf(item.stretch)?.[item.offset]} />}
            </div>
          );
        })}
      </div>
    </div>
  );
}
