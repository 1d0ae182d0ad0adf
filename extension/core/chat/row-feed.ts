import type { ChatEvent } from '../../../shared/events';
import { applyChange, type Row, type RowBatch, type RowChange, type RowPage } from '../../../shared/rows';
import type { ChatLog } from '../log/chat-log';
import { rowOf } from '../log/log-state';
import { Throttle } from '../throttle';
import type { Progress } from '../tool';
import { previewOf } from './preview';
import { readRows } from './read-rows';
import { changeFor, isOpen } from './row-projection';

const FRAME_MS = 16;
/** Drawing a batch costs much the same whatever it holds, and ten a second still read as a flow. */
export const BATCH_MS: number = 100;

/** Turns a chat's events into numbered batches of row changes, at most one a frame, and serves pages that match them. */
export class RowFeed {
  private readonly openRows = new Map<number, Row>();
  private readonly progress = new Map<number, Progress>();
  /** For each page being read, the changes since its reading began. */
  private readonly readers = new Set<RowChange[]>();
  private changes: RowChange[] = [];
  private sequence = 0;
  private readonly batches = new Throttle(() => this.postBatch());

  constructor(
    private readonly log: ChatLog,
    private readonly post: (batch: Omit<RowBatch, 'chatId'>) => void,
  ) {}

  apply(event: ChatEvent): void {
    const before = this.openRows.get(rowOf(event) ?? -1);
    const change = changeFor(event, before);
    if (change) this.change(before, change);
  }

  /** Changes a running call's row without an event, so it costs no storage and does not outlast the call. */
  showProgress(index: number, progress: Progress): void {
    const before = this.openRows.get(index);
    if (before?.kind !== 'tool' || before.state !== 'running') return;
    this.progress.set(index, progress);
    this.announce({ op: 'set', index, row: { ...before, ...progress } });
  }

  private change(before: Row | undefined, change: RowChange): void {
    const row = applyChange(before, change);
    if (row && isOpen(row)) this.openRows.set(change.index, row);
    else this.openRows.delete(change.index);
    this.progress.delete(change.index);
    this.announce(change);
  }

  private announce(change: RowChange): void {
    for (const missed of this.readers) missed.push(change);
    this.enqueue(change.op === 'set' ? { ...change, row: previewOf(change.row) } : change);
  }

  /** Takes over the rows that an interrupted turn left open, so that their ends can be shown. */
  async adoptOpenRows(): Promise<ReadonlyMap<number, Row>> {
    for (const index of this.log.state.openRows) {
      const [row] = await readRows(this.log, index, index + 1);
      if (row) this.openRows.set(index, row);
    }
    return this.openRows;
  }

  flush(): void {
    if (this.changes.length > 0) this.batches.run();
  }

  async page(from: number | undefined, count: number): Promise<RowPage> {
    const start = from ?? Math.max(this.log.state.rowCount - count, 0);
    const missed: RowChange[] = [];
    this.readers.add(missed);
    const rows = await readRows(this.log, start, Math.min(start + count, this.log.state.rowCount)).finally(() =>
      this.readers.delete(missed),
    );
    for (const change of missed) {
      const offset = change.index - start;
      const row = offset >= 0 && offset < count ? applyChange(rows[offset], change) : undefined;
      if (row) rows[offset] = row;
    }
    for (const [index, progress] of this.progress) {
      const row = rows[index - start];
      if (row?.kind === 'tool') rows[index - start] = { ...row, ...progress };
    }
    this.flush();
    return { sequence: this.sequence, rowCount: this.log.state.rowCount, start, rows: rows.map(previewOf) };
  }

  private enqueue(change: RowChange): void {
    // A whole row makes its earlier changes needless, also when calls that run side by side take turns.
    const earlier = change.op === 'set' ? this.changes.findLastIndex(({ index }) => index === change.index) : -1;
    const position = earlier < 0 ? this.changes.length - 1 : earlier;
    const last = this.changes[position];
    const merged = last?.index === change.index ? merge(last, change) : undefined;
    if (merged) this.changes[position] = merged;
    else this.changes.push(change);
    // A reply's last words are not kept waiting.
    this.batches.request(change.op === 'end-reply' ? FRAME_MS : BATCH_MS);
  }

  private postBatch(): void {
    this.post({ sequence: ++this.sequence, rowCount: this.log.state.rowCount, changes: this.changes });
    this.changes = [];
  }
}

/** Two changes to one row as one, where that is possible. */
function merge(first: RowChange, second: RowChange): RowChange | undefined {
  if (second.op === 'set') return second;
  if (first.op !== 'append' || second.op !== 'append' || first.channel !== second.channel) return undefined;
  return { ...first, text: first.text + second.text };
}
