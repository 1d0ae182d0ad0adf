import * as z from 'zod';

const count = z.number();
const figure = count.optional();

/** The sum over some requests. A figure is absent until one of them reports it. */
export const tally = z.object({
  requests: count,
  /** The requests that did not report all of their input and their output. */
  unreported: count,
  /** The requests whose full cost is not known. */
  unpriced: count,
  inputTokens: figure,
  outputTokens: figure,
  cacheReadTokens: figure,
  cacheWriteTokens: figure,
  cost: figure,
  isCostEstimated: z.boolean().optional(),
  /** There were earlier requests, of which no totals were kept. */
  lacksStart: z.boolean().optional(),
});
export type Tally = z.infer<typeof tally>;

/** All the work on one message of the user's, through any Retry and Continue. */
const turnUsage = z.object({
  /** Of that message. */
  row: count,
  tally,
  /** The requests that the model answered, to the agent or to a subagent. */
  steps: count,
  subagentSteps: count,
  compactions: count,
  milliseconds: count,
  /** Estimates, which no total includes. */
  argumentTokens: count,
  resultTokens: count,
  models: z.array(z.string()),
  /** Of the last request that named one. */
  provider: z.string().optional(),
  requestId: z.string().optional(),
});
export type TurnUsage = z.infer<typeof turnUsage>;

/** A chat's running totals. Its size does not grow with the chat. */
export const ledger = z.object({
  chat: tally,
  /** `chat` leaves out what was copied from another chat. */
  isFork: z.boolean().optional(),
  turn: turnUsage.optional(),
  /** The row of a message whose turn is about to start. */
  asked: figure,
  /** Up to when `turn.milliseconds` counts. Absent while that turn is not running. */
  clock: figure,
  /** Of the last call that Outrigger itself made, which the model is not sent. */
  automaticRow: figure,
  /** In US dollars, since the last Send, Retry or Continue. The spend limit applies to this. */
  spent: count,
  /** An estimate of the next request. */
  contextTokens: figure,
  /** The context has shrunk since that estimate. */
  isContextStale: z.boolean().optional(),
});
export type Ledger = z.infer<typeof ledger>;

export interface ContextUse {
  tokens: number;
  /** Absent when the model's window is not known. */
  window?: number;
  reserve?: number;
}

export interface ChatUsage extends Pick<Ledger, 'chat' | 'isFork' | 'turn'> {
  context?: ContextUse;
}
