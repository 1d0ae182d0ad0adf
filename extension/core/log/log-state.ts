import * as z from 'zod';
import type { ChatEvent } from '../../../shared/events';
import { selection } from '../../../shared/models';
import { oneLine } from '../text';

/** What is known of a chat without its history. Each segment starts with it, so the last one alone opens the chat. */
export const logState = z.object({
  title: z.string(),
  updatedAt: z.number(),
  selection,
  rowCount: z.int().min(0),
  /** The first row that the model still gets. */
  contextFrom: z.int().min(0),
  turnOpen: z.boolean(),
  /** Replies and calls that have not ended. */
  openRows: z.array(z.int()),
  /** The last row offers Retry or Continue. */
  endsWithRemedy: z.boolean(),
});
export type LogState = z.infer<typeof logState>;

export const EMPTY_STATE: LogState = {
  title: '',
  updatedAt: 0,
  selection: {},
  rowCount: 0,
  contextFrom: 0,
  turnOpen: false,
  openRows: [],
  endsWithRemedy: false,
};

const TITLE_LENGTH = 80;

export function rowOf(event: ChatEvent): number | undefined {
  return 'row' in event ? event.row : undefined;
}

export function advance(state: LogState, event: ChatEvent): LogState {
  const row = rowOf(event) ?? -1;
  const addedRow = row >= state.rowCount && { rowCount: row + 1, endsWithRemedy: false };
  return { ...state, ...addedRow, ...changesOf(state, event) };
}

function changesOf(state: LogState, event: ChatEvent): Partial<LogState> {
  switch (event.type) {
    case 'selected':
      return { selection: event.selection };
    case 'user':
      return { title: state.title || oneLine(event.text, TITLE_LENGTH) || 'Untitled chat' };
    case 'turn-started':
      return { turnOpen: true, updatedAt: event.at };
    case 'turn-ended':
      return { turnOpen: false, updatedAt: event.at, openRows: [] };
    case 'reply-text':
    case 'call':
      return state.openRows.includes(event.row) ? {} : { openRows: [...state.openRows, event.row] };
    case 'reply-ended':
    case 'call-ended':
      return { openRows: state.openRows.filter((row) => row !== event.row) };
    case 'notice':
      return { endsWithRemedy: event.notice.remedy !== undefined };
    case 'checkpoint':
      return { contextFrom: event.keepFrom };
    default:
      return {};
  }
}
