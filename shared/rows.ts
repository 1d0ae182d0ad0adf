import type { Attachment } from './attachments';
import type { Card } from './cards';
import type { BranchReason, CallOutcome, ReplyOutcome } from './events';
import type { StoredImage } from './images';
import type { Notice } from './notices';

export interface UserRow {
  kind: 'user';
  text: string;
  attachments: Attachment[];
  /** The row of the plan that it approves. */
  proceeds?: number;
  /** How many characters a preview leaves out of `text`. */
  omitted?: number;
}

/** A reply that has ended comes as a preview of this many characters. */
export const ANSWER_PREVIEW: number = 32_000;

export interface ReplyRow {
  kind: 'reply';
  answer: string;
  reasoning: string;
  state: 'streaming' | ReplyOutcome;
  /** How many characters a preview leaves out of `answer`, and of `reasoning`. */
  omitted?: number;
  omittedReasoning?: number;
}

export interface ToolRow {
  kind: 'tool';
  /** `group/name`. */
  tool: string;
  /** What it does, such as "Read src/app.ts". The tool's name until the call is prepared. */
  title: string;
  /** `waiting` is for the user's approval. */
  state: 'queued' | 'waiting' | 'running' | CallOutcome;
  /** The result in a few words, or the cause of a failure. */
  summary?: string;
  card?: Card;
  /** It is open until the user closes it. */
  showsResult?: boolean;
  /** Those of its result. */
  images?: StoredImage[];
  milliseconds?: number;
  /** Estimates of what it adds to the model's context. */
  argumentTokens?: number;
  resultTokens?: number;
  /** The user made this call, not the model. */
  byUser?: boolean;
  /** Outrigger itself made this call. */
  automatic?: boolean;
  /** It asks after it began to run. */
  midway?: boolean;
  /** How often it has asked while it ran, which tells two requests of the same wording apart. */
  timesAsked?: number;
  /** Why it asks, whatever the mode and the rules say. Neither such a call nor the user's own can be allowed for good. */
  caution?: string;
  /** What let a call with an effect run unasked. */
  allowedBy?: 'auto' | 'rule';
  /** The journal's record of the files that it changed. */
  changeId?: string;
}

export interface NoticeRow {
  kind: 'notice';
  notice: Notice;
}

/** Marks where the model's context was summarized. */
interface CheckpointRow {
  kind: 'checkpoint';
}

/** Marks where the chat went back to an earlier point. The rows that it set aside stay above it. */
export interface BranchRow {
  kind: 'branch';
  reason: BranchReason;
  /** The journal's record of the files that went back with it. */
  changeId?: string;
}

/** One item of the transcript. Its position never changes, so the position is its identity. */
export type Row = UserRow | ReplyRow | ToolRow | NoticeRow | CheckpointRow | BranchRow;

export type RowChange =
  | { op: 'set'; index: number; row: Row }
  | { op: 'append'; index: number; channel: 'answer' | 'reasoning'; text: string }
  | { op: 'end-reply'; index: number; state: ReplyOutcome }
  | { op: 'resize-result'; index: number; tokens: number };

/** The row after a change. Undefined when the change amends a row that the caller does not hold. */
export function applyChange(row: Row | undefined, change: RowChange): Row | undefined {
  if (change.op === 'set') return change.row;
  if (change.op === 'resize-result') return row?.kind === 'tool' ? { ...row, resultTokens: change.tokens } : row;
  if (row?.kind !== 'reply') return row;
  if (change.op === 'end-reply') return { ...row, state: change.state };
  return { ...row, [change.channel]: row[change.channel] + change.text };
}

/** The changes of one frame. `sequence` counts batches within a chat, so a gap shows that one was missed. */
export interface RowBatch {
  chatId: string;
  sequence: number;
  rowCount: number;
  changes: RowChange[];
}

/** Rows as they stand after batch `sequence`. */
export interface RowPage {
  sequence: number;
  rowCount: number;
  start: number;
  rows: Row[];
}

export interface ToolDetails {
  arguments: string;
  /** All of it, also where the model got a reference. Absent until the call ends. */
  result?: string;
}

/** Rows from `start` up to, but not including, `end`. */
export interface RowRange {
  start: number;
  end: number;
}

export function isWithin(ranges: RowRange[], index: number): boolean {
  return ranges.some(({ start, end }) => index >= start && index < end);
}

export interface RowMatches {
  /** Newest first. `count` is how often the text occurs in that row. */
  matches: { row: number; count: number }[];
  /** The search stopped early. Ask again with `before` set to the last row here. */
  hasMore: boolean;
}
