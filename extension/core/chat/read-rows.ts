import { applyChange, type Row, type ToolDetails, type UserRow } from '../../../shared/rows';
import type { ChatLog } from '../log/chat-log';
import { rowOf } from '../log/log-state';
import type { StoredEvent } from '../log/segments';
import { READ_RESULT } from '../tool';
import { changeFor, isOpen } from './row-projection';

const UNREADABLE: Row = { kind: 'notice', notice: { level: 'warning', title: 'This message could not be read.' } };

export const LARGEST_PAGE: number = 2000;

/** The large fields that no row shows, and so are not read for one. */
const DETAIL_FIELDS = new Set(['arguments', 'content', 'replay']);

/** Rows `start` up to `end` as they stand at this call. Reads only the segments that hold them. */
export async function readRows(log: ChatLog, start: number, end: number): Promise<Row[]> {
  const rows = Array.from<Row | undefined>({ length: Math.max(end - start, 0) });
  let passedEnd = false;
  // A result may be withheld until a reply has followed it.
  let hasUnreadResult = false;
  for await (const events of log.readFrom(start)) {
    for (const event of events) {
      const index = ('row' in event ? event.row : undefined) ?? -1;
      if (event.type === 'reply-ended' && event.outcome === 'complete') hasUnreadResult = false;
      passedEnd ||= index >= end;
      if (index < start || index >= end) continue;
      const before = rows[index - start];
      hasUnreadResult ||= event.type === 'call-ended' && before?.kind === 'tool' && before.tool === READ_RESULT;
      const change = changeFor(showsLargeField(event) ? await log.restore(event) : event, before);
      if (change) rows[index - start] = applyChange(before, change);
    }
    if (passedEnd && !hasUnreadResult && !rows.some((row) => row && isOpen(row))) break;
  }
  return rows.map((row) => row ?? UNREADABLE);
}

export async function readRow(log: ChatLog, index: number): Promise<Row> {
  const [row] = index < log.state.rowCount ? await readRows(log, index, index + 1) : [];
  if (!row) throw new Error('There is no such message in this chat.');
  return row;
}

/** The rows before `end`, newest first, a growing page at a time: what is sought is usually near. */
export async function* readRowsBack(log: ChatLog, end: number = Infinity): AsyncGenerator<[number, Row]> {
  let size = 50;
  for (let to = Math.min(end, log.state.rowCount); to > 0; size = Math.min(size * 4, LARGEST_PAGE)) {
    const from = Math.max(to - size, 0);
    const rows = await readRows(log, from, to);
    for (const [offset, row] of [...rows.entries()].reverse()) yield [from + offset, row];
    to = from;
  }
}

/** The user's message that `row` is, or answers. */
export async function findQuestion(log: ChatLog, row: number): Promise<[number, UserRow]> {
  for await (const [index, found] of readRowsBack(log, row + 1)) if (found.kind === 'user') return [index, found];
  throw new Error('There is no message here to send again.');
}

export async function readToolDetails(log: ChatLog, row: number): Promise<ToolDetails> {
  let details: ToolDetails | undefined;
  for await (const events of log.readFrom(row)) {
    for (const stored of events.filter((event) => rowOf(event) === row)) {
      const event = await log.restore(stored);
      if (event.type === 'call') details = { arguments: event.arguments };
      if (event.type === 'call-ended' && details) return { ...details, result: event.content };
    }
  }
  if (!details) throw new Error('The details of this call could not be read.');
  return details;
}

/** The distinct prompts among the last rows, newest first. */
export async function readPrompts(log: ChatLog, rowsBack: number): Promise<string[]> {
  const { rowCount } = log.state;
  const rows = await readRows(log, Math.max(rowCount - rowsBack, 0), rowCount);
  return [...new Set(rows.flatMap((row) => (row.kind === 'user' ? row.text : [])).reverse())];
}

function showsLargeField({ blobs }: StoredEvent): boolean {
  return blobs !== undefined && Object.keys(blobs).some((field) => !DETAIL_FIELDS.has(field));
}
