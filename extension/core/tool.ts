import type * as z from 'zod';
import type { Card } from '../../shared/cards';
import type { JournalEntry } from '../../shared/events';

/** A chat's large payloads, named by their SHA-256. */
export interface Blobs {
  put(content: Uint8Array | string): Promise<string>;
  get(id: string): Promise<Uint8Array>;
}

export interface ToolContext {
  /** Aborts on Stop, and at the deadline. */
  signal: AbortSignal;
  blobs: Blobs;
  /** The version of a file that this chat last read or wrote. */
  seenVersion(uri: string): string | undefined;
  /** Records files before they change. Resolves once the record is stored, and rejects when it cannot be. */
  journal(files: JournalEntry[]): Promise<void>;
}

export interface ToolOutput {
  /** For the model. The gate cuts what exceeds `MAX_RESULT_CHARACTERS`, so a tool pages its own output below that. */
  content: string;
  /** For the card's one line, such as "120 lines". */
  summary?: string;
  /** Replaces the card that was prepared. */
  card?: Card;
  /** The version, by URI, of each file that the model now knows. */
  versions?: Record<string, string>;
}

export interface PreparedCall {
  /** Such as "Read src/app.ts". */
  title: string;
  /** What the user approves. */
  card?: Card;
  /** Does exactly what was prepared, or throws. */
  run(context: ToolContext): Promise<ToolOutput>;
}

export interface Tool<Input = unknown> {
  /** `group/name`. */
  name: string;
  description: string;
  schema: z.ZodType<Input>;
  /** Reads run at once and side by side. The rest run one at a time, once approved. */
  effect: 'read' | 'write' | 'execute' | 'network';
  /** Changes nothing. The message of an error that it or `run` throws goes to the model and the card. */
  prepare(input: Input, context: ToolContext): Promise<PreparedCall>;
}

export const MAX_RESULT_CHARACTERS: number = 60_000;

/** `group/name` as `group_name`. A name that a model made up becomes one that every server accepts in a history. */
export function wireName(toolName: string): string {
  return toolName.replace(/[^\w-]/g, '_').slice(0, 64) || 'unnamed';
}
