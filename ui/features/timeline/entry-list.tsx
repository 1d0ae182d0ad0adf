import { defaultRangeExtractor, useVirtualizer } from '@tanstack/react-virtual';
import { useId, useRef, type KeyboardEvent, type ReactNode } from 'react';
import { compactCount } from '../../../shared/amounts';
import type { TimelineEntry } from '../../../shared/timeline';
import { formatDuration } from '../../components/duration';
import { Icon } from '../../components/icon';
import { useShowsTokens } from '../../shell/chat-store';
import { amount, Track } from './track';
import { entryInFull, lengthOf, tokensOf } from './wording';

const ROW_HEIGHT = 36;
const MOVES: Record<string, number> = {
  ArrowDown: 1,
  ArrowUp: -1,
  PageDown: 10,
  PageUp: -10,
  End: Infinity,
  Home: -Infinity,
};
const LANE_ICONS = { model: 'sparkle', tool: 'tools', retry: 'watch', user: 'account' };
const STATE_ICONS = {
  running: 'circle-small-filled',
  failed: 'error',
  denied: 'circle-slash',
  stopped: 'debug-stop',
  'cut off': 'warning',
};

interface EntryListProps {
  entries: TimelineEntry[];
  /** What the bars show, and the end of their scale. */
  scale: { of: 'time' | 'tokens'; whole: number };
  active: number;
  onMove(index: number): void;
}

/** One Tab stop, of which only the rows in view are drawn. */
export function EntryList({ entries, scale, active, onMove }: EntryListProps): ReactNode {
  const id = useId();
  const list = useRef<HTMLDivElement>(null);
  // oxlint-disable-next-line react/incompatible-library -- Nothing that it returns is memoized.
  const rows = useVirtualizer({
    count: entries.length,
    getScrollElement: () => list.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 4,
    useFlushSync: false,
    // The active row must exist, wherever the list is scrolled to.
    rangeExtractor: (range) => [...new Set([...defaultRangeExtractor(range), active])].sort((a, b) => a - b),
  });

  function move(event: KeyboardEvent): void {
    const distance = MOVES[event.key];
    if (!distance) return;
    event.preventDefault();
    const target = Math.max(0, Math.min(active + distance, entries.length - 1));
    onMove(target);
    rows.scrollToIndex(target);
  }

  return (
    <div
      ref={list}
      className="timeline-entries"
      style={{ minHeight: Math.min(entries.length, 4) * ROW_HEIGHT }}
      role="listbox"
      aria-label="Requests and calls"
      aria-activedescendant={`${id}-${active}`}
      tabIndex={0}
      data-initial-focus
      onKeyDown={move}
    >
      <div role="presentation" style={{ height: rows.getTotalSize() }}>
        {rows.getVirtualItems().map(({ index, start }) => {
          const entry = entries[index]!;
          return (
            // oxlint-disable-next-line jsx-a11y/click-events-have-key-events, jsx-a11y/interactive-supports-focus -- the list takes the keys
            <div
              key={index}
              id={`${id}-${index}`}
              className="timeline-entry"
              style={{ top: start, height: ROW_HEIGHT }}
              role="option"
              aria-selected={index === active}
              aria-posinset={index + 1}
              aria-setsize={entries.length}
              onClick={() => onMove(index)}
            >
              <Entry entry={entry} scale={scale} />
            </div>
          );
        })}
      </div>
    </div>
  );
}

function Entry({ entry, scale }: { entry: TimelineEntry } & Pick<EntryListProps, 'scale'>): ReactNode {
  const { lane, label, state, waits, isNested } = entry;
  const showsTokens = useShowsTokens();
  const tokens = showsTokens ? tokensOf(entry) : undefined;
  const inTime = [
    { kind: lane, spans: [entry] },
    { kind: 'user', spans: waits },
  ];
  return (
    <>
      <span className="timeline-label" data-state={state} title={label}>
        {isNested && <Icon name="indent" />}
        <Icon name={state ? STATE_ICONS[state] : LANE_ICONS[lane]} />
        <span>{label}</span>
      </span>
      <span className="visually-hidden">, {entryInFull(entry, showsTokens)}</span>
      <span className="timeline-figure" aria-hidden="true">
        {formatDuration(lengthOf([entry]))}
      </span>
      <Track whole={scale.whole} bars={scale.of === 'time' ? inTime : [amount(lane, tokens)]} />
      <span className="timeline-share" aria-hidden="true">
        {tokens !== undefined && `${lane === 'tool' ? '≈' : ''}${compactCount(tokens)} tok`}
      </span>
    </>
  );
}
