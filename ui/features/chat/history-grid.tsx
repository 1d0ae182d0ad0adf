import { useState, type KeyboardEvent, type ReactNode } from 'react';
import type { HistoryEntry } from './history-entries';
import { HistoryRow, ROW_HEIGHT, type SharedRowProps } from './history-row';

const SPARE_ROWS = 5;

interface HistoryGridProps extends SharedRowProps {
  entries: HistoryEntry[];
  onKeyDown(event: KeyboardEvent): void;
}

/** A grid, because an option of a list box can hold no buttons. It draws the rows in sight and the highlighted one. */
export function HistoryGrid({ entries, onKeyDown, ...shared }: HistoryGridProps): ReactNode {
  const [topRow, setTopRow] = useState(0);
  const count = Math.min(entries.length, Math.ceil(window.innerHeight / ROW_HEIGHT) + 2 * SPARE_ROWS);
  const first = Math.max(0, Math.min(topRow - SPARE_ROWS, entries.length - count));
  const drawn = new Set([shared.cursor.index, ...Array.from({ length: count }, (_, offset) => first + offset)]);

  return (
    <div
      id={shared.cursor.listId}
      className="history-grid"
      role="grid"
      aria-label="Chats"
      aria-rowcount={entries.length}
      tabIndex={-1}
      onScroll={({ currentTarget }) => setTopRow(Math.floor(currentTarget.scrollTop / ROW_HEIGHT))}
      onMouseDown={(event) => event.preventDefault()}
      onKeyDown={onKeyDown}
    >
      <div role="rowgroup" style={{ height: entries.length * ROW_HEIGHT }}>
        {[...drawn]
          .sort((one, other) => one - other)
          .map((index) => (
            <HistoryRow key={entries[index]!.id} entry={entries[index]!} index={index} {...shared} />
          ))}
      </div>
    </div>
  );
}
