import { applyChange, type Row, type ToolDetails } from '../../../shared/rows';
import type { ChatLog } from '../log/chat-log';
import { rowOf } from '../log/log-state';
import type { StoredEvent } from '../log/segments';
import { changeFor, isOpen } from './row-projection';

const UNREADABLE: Row = { kind: 'notice', notice: { level: 'warning', title: 'This message could not be read.' } };

/** The large fields that no row shows, and so are not read for one. */
const DETAIL_FIELDS = new Set(['arguments', 'content', 'replay']);

/** Rows `start` up to `end` as they stand at this call. Reads only the segments that hold them. */
export async function readRows(log: ChatLog, start: number, end: number): Promise<Row[]> {
  const rows = Array.from<Row | undefined>({ length: Math.max(end - start, 0) });
  let passedEnd = false;
  for await (const events of log.readFrom(start)) {
    for (const event of events) {
      const index = rowOf(event) ?? -1;
      passedEnd ||= index >= end;
      if (index < start || index >= end) continue;
      const before = rows[index - start];
      const change = changeFor(showsLargeField(event) ? await log.restore(event) : event, before);
      if (change) rows[index - start] = applyChange(before, change);
    }
    if (passedEnd && !rows.some((row) => row && isOpen(row))) break;
  }
  return rows.map((row) => row ?? UNREADABLE);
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
  const prompts: string[] = [];
  for await (const events of log.readFrom(log.state.rowCount - rowsBack)) {
    for (const stored of events.filter(({ type }) => type === 'user')) {
      const event = await log.restore(stored);
      if (event.type === 'user') prompts.push(event.text);
    }
  }
  return [...new Set(prompts.reverse())];
}

function showsLargeField({ blobs }: StoredEvent): boolean {
  return blobs !== undefined && Object.keys(blobs).some((field) => !DETAIL_FIELDS.has(field));
}
