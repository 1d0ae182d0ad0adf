import * as z from 'zod';
import type { Summary } from '../../../shared/compaction';
import { parseJson } from '../json';

// These schemas are a stored format: see docs/storage.md before changing one.

export const VERSION = 1;

const line = z.string().trim().min(1);
const lines = z.array(line);

export const summary: z.ZodType<Summary> = z.strictObject({
  objective: line,
  constraints: lines,
  progress: lines,
  nextSteps: lines,
  questions: lines.max(3),
});

const words = z.object({
  /** Where in the chat they were said. */
  row: z.int(),
  /** A `request` began a turn, a `steering` message joined one, and a `reply` answered a call or a question. */
  kind: z.enum(['request', 'steering', 'reply', 'correction']),
  text: z.string(),
});
export type Words = z.infer<typeof words>;

/** Each list is oldest first, and `leftOut` counts the lines that it has lost to the bound. */
const list = z.object({ lines: z.array(z.object({ key: z.string(), text: z.string() })), leftOut: z.int() });
export type FactList = z.infer<typeof list>;

const facts = z.object({
  plan: z.object({ row: z.int(), text: z.string() }).optional(),
  todos: z.string().optional(),
  lists: z.record(z.enum(['changed', 'commands', 'denied', 'results', 'read']), list),
});
export type Facts = z.infer<typeof facts>;

const checkpoint = z.object({
  version: z.literal(VERSION),
  words: z.array(words),
  wordsLeftOut: z.int(),
  facts,
  summary: summary.optional(),
  /** Estimates of the whole request. */
  tokens: z.object({ before: z.number(), after: z.number() }).optional(),
});
export type Checkpoint = z.infer<typeof checkpoint>;

/** Undefined for one that is damaged, or of a later release. */
export function readCheckpoint(details: string | undefined): Checkpoint | undefined {
  return checkpoint.safeParse(parseJson(details)).data;
}
