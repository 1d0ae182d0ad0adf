import * as z from 'zod';
import { awaitsPlan } from '../../../shared/chats';
import type { ChatEvent } from '../../../shared/events';
import { planState, selection } from '../../../shared/models';
import type { RowRange } from '../../../shared/rows';
import { ledger, type Ledger } from '../../../shared/usage';
import { advanceLedger, EMPTY_LEDGER } from './ledger';
import { advancePlan } from './plan-state';
import { titleFor } from './title';

const MOST_REFUSED_IMAGES = 200;

/** What is known of a chat without its history. Each segment starts with it, so the last one alone opens the chat. */
export const logState = z.object({
  title: z.string(),
  updatedAt: z.number(),
  selection,
  rowCount: z.int().min(0),
  /** The first row that the model still gets. */
  contextFrom: z.int().min(0),
  /** Each place where the chat went back to how it stood before row `from`. */
  branches: z.array(z.object({ row: z.int(), from: z.int() })).default([]),
  turnOpen: z.boolean(),
  /** Replies and calls that have not ended. */
  openRows: z.array(z.int()),
  /** The last row offers Retry or Continue. */
  endsWithRemedy: z.boolean(),
  /** The last row, if that is a whole reply that came where a plan was due. */
  planReply: z.int().optional(),
  plan: planState.optional(),
  /** The specialised tools that requests carry, in the order in which they were found. */
  foundTools: z.array(z.string()).optional(),
  /** The groups of tools from outside that have been ranked against a message, which happens once. */
  rankedGroups: z.array(z.string()).optional(),
  /** Images that a model has refused, until the user sends them again. */
  refusedImages: z.array(z.object({ model: z.string(), blob: z.string() })).optional(),
  /** The other chats whose excerpts the last turn was given. */
  quoted: z.array(z.uuid()).optional(),
  /** By card kind, the last row whose call ended with such a card. It may since have been replaced. */
  lastCards: z.record(z.string(), z.int()).optional(),
  usage: ledger.optional().catch(undefined),
});
export type LogState = z.infer<typeof logState>;

export const EMPTY_STATE: LogState = {
  title: '',
  updatedAt: 0,
  selection: {},
  rowCount: 0,
  contextFrom: 0,
  branches: [],
  turnOpen: false,
  openRows: [],
  endsWithRemedy: false,
};

export function rowOf(event: ChatEvent): number | undefined {
  // This one names an earlier row, and may follow a later one.
  return 'row' in event && event.type !== 'result-withheld' ? event.row : undefined;
}

export function advance(state: LogState, event: ChatEvent): LogState {
  const row = rowOf(event) ?? -1;
  const addedRow = row >= state.rowCount && { rowCount: row + 1, endsWithRemedy: false, planReply: undefined };
  const plan = advancePlan(state.plan, event, state.turnOpen);
  const usage = advanceLedger(ledgerOf(state), event, state.endsWithRemedy);
  return { ...state, ...addedRow, plan, usage, ...changesOf(state, event) };
}

/** A segment from before usage was recorded starts without totals, and the earlier ones are not read for them. */
export function ledgerOf({ usage, rowCount }: LogState): Ledger {
  return usage ?? (rowCount > 0 ? { ...EMPTY_LEDGER, chat: { ...EMPTY_LEDGER.chat, lacksStart: true } } : EMPTY_LEDGER);
}

/** The rows that are not on the way to the chat's end, found by following its branches back. */
export function replacedRows({ branches }: LogState): RowRange[] {
  const ranges: RowRange[] = [];
  for (const { row, from } of branches.toReversed()) {
    if (row < (ranges[0]?.start ?? Infinity)) ranges.unshift({ start: from, end: row });
  }
  return ranges;
}

function changesOf(state: LogState, event: ChatEvent): Partial<LogState> {
  switch (event.type) {
    case 'selected':
      return { selection: event.selection };
    case 'forked':
      return { updatedAt: event.at };
    case 'renamed':
      return { title: event.title };
    case 'user':
      // A message within a turn only steers it.
      return { title: state.title || titleFor(event.text), quoted: state.turnOpen ? state.quoted : undefined };
    case 'turn-started':
      return { turnOpen: true, updatedAt: event.at };
    case 'turn-ended':
      return { turnOpen: false, openRows: [] };
    case 'reply-text':
    case 'call':
      return state.openRows.includes(event.row) ? {} : { openRows: [...state.openRows, event.row] };
    case 'reply-ended': {
      const isLast = event.outcome === 'complete' && event.row === state.rowCount - 1;
      const openRows = state.openRows.filter((row) => row !== event.row);
      return { openRows, planReply: isLast && awaitsPlan(state.selection, state.plan) ? event.row : undefined };
    }
    case 'call-ended':
      return { openRows: state.openRows.filter((row) => row !== event.row), ...withCard(state, event) };
    case 'images-refused': {
      const added = event.images.map((blob) => ({ model: event.model, blob }));
      return { refusedImages: [...(state.refusedImages ?? []), ...added].slice(-MOST_REFUSED_IMAGES) };
    }
    case 'context': {
      const { images, quote } = event;
      if (quote) return { quoted: [...new Set([...(state.quoted ?? []), quote.chatId, ...quote.origins])] };
      if (!images) return {};
      return { refusedImages: state.refusedImages?.filter(({ blob }) => !images.some((sent) => sent.blob === blob)) };
    }
    case 'tools-offered':
      return { foundTools: event.tools, rankedGroups: event.ranked ?? state.rankedGroups };
    case 'notice':
      return { endsWithRemedy: event.notice.remedy !== undefined };
    case 'checkpoint':
      return { contextFrom: event.keepFrom, planReply: state.planReply };
    case 'branched':
      return { contextFrom: event.contextFrom, branches: [...state.branches, { row: event.row, from: event.from }] };
    default:
      return {};
  }
}

function withCard({ lastCards }: LogState, event: ChatEvent): Partial<LogState> {
  if (event.type !== 'call-ended' || !event.card) return {};
  const { kind } = event.card;
  return { lastCards: { ...lastCards, [kind]: Math.max(event.row, lastCards?.[kind] ?? 0) } };
}
