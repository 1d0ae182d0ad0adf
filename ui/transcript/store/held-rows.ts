import { applyChange, type Row, type RowBatch, type RowPage } from '../../../shared/rows';

/** How many batches a page may lag behind and still be brought up to date. */
const REPLAYABLE_BATCHES = 64;

/** The part of a chat that the UI holds. */
export interface HeldRows {
  /** The last batch that `current` includes. Undefined until the host has said anything. */
  sequence?: number;
  rowCount: number;
  /** Rows exactly as they stand after batch `sequence`. */
  current: ReadonlyMap<number, Row>;
  /** Rows that may have missed a batch. They stay on screen until they have been fetched again. */
  outdated: ReadonlyMap<number, Row>;
  /** The unbroken run of batches that ends at `sequence`. */
  recent: RowBatch[];
}

export const noRows: HeldRows = { rowCount: 0, current: new Map(), outdated: new Map(), recent: [] };

export function rowAt(held: HeldRows, index: number): Row | undefined {
  return held.current.get(index) ?? held.outdated.get(index);
}

export function receiveBatch(held: HeldRows, batch: RowBatch): HeldRows {
  if (held.sequence !== undefined && batch.sequence <= held.sequence) return held;
  const base = held.sequence === batch.sequence - 1 ? held : afterGap(held);
  return {
    sequence: batch.sequence,
    rowCount: batch.rowCount,
    current: applyBatches(base.current, [batch]),
    outdated: base.outdated,
    recent: [...base.recent, batch].slice(-REPLAYABLE_BATCHES),
  };
}

/** A page that is too old to bring up to date is dropped, so its rows still count as missing. */
export function receivePage(held: HeldRows, page: RowPage): HeldRows {
  const rows = new Map(page.rows.map((row, offset) => [page.start + offset, row]));
  if (held.sequence === undefined || page.sequence > held.sequence) {
    return { ...afterGap(held), sequence: page.sequence, rowCount: page.rowCount, current: rows };
  }
  const missed = held.recent.filter(({ sequence }) => sequence > page.sequence);
  if (missed.length < held.sequence - page.sequence) return held;
  // Rows that are already current keep their identity, so they are not drawn again.
  return { ...held, current: new Map([...applyBatches(rows, missed), ...held.current]) };
}

export function keepOnly(held: HeldRows, isKept: (index: number) => boolean): HeldRows {
  return {
    ...held,
    current: new Map([...held.current].filter(([index]) => isKept(index))),
    outdated: new Map([...held.outdated].filter(([index]) => isKept(index) && !held.current.has(index))),
  };
}

function afterGap(held: HeldRows): HeldRows {
  return { ...held, current: new Map(), outdated: new Map([...held.outdated, ...held.current]), recent: [] };
}

function applyBatches(rows: ReadonlyMap<number, Row>, batches: RowBatch[]): Map<number, Row> {
  const changed = new Map(rows);
  for (const change of batches.flatMap(({ changes }) => changes)) {
    const row = applyChange(changed.get(change.index), change);
    if (row) changed.set(change.index, row);
  }
  return changed;
}
