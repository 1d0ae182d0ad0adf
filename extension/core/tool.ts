import type * as z from 'zod';
import type { Card } from '../../shared/cards';
import type { StoredImage } from '../../shared/images';
import type { Decision, Review, Scope } from '../../shared/permissions';
import type { Turn } from './agent/turn';

/** A chat's large payloads, named by their SHA-256. */
export interface Blobs {
  put(content: Uint8Array | string): Promise<string>;
  get(id: string): Promise<Uint8Array>;
}

/** How a call looks while it runs. It travels with every change, so it stays within a few kilobytes. */
export interface Progress {
  card?: Card;
  summary?: string;
}

/** What a call that is already running puts to the user. */
export interface Question {
  title: string;
  card?: Card;
  caution?: string;
  /** Makes it a question rather than an approval. What this throws goes to the user, and the question goes on waiting. */
  checkAnswer?(answer: unknown): void;
}

/** The `answer` to a question that is not allowed because the user sent a message instead. The model gets that next. */
export const BY_MESSAGE: string = 'message';

/** The tool that reads a stored result. */
export const READ_RESULT: string = 'context/read_result';

export interface ToolContext {
  /** Aborts on Stop, and at the deadline. */
  signal: AbortSignal;
  chatId: string;
  /** The call's place in the transcript. */
  row: number;
  /** Absent for the workspace. */
  scope?: Scope;
  blobs: Blobs;
  /** The estimated tokens that a result may have and still reach the model. A tool that pages stays within them. */
  maxResultTokens?: number;
  /** For a tool that runs a loop of its own. Absent for a call that the user made. */
  turn?: Turn;
  /** The version of a file that this chat last read or wrote. */
  seenVersion(uri: string): string | undefined;
  /** While preparing: makes the call ask, whatever the mode and the rules say. The card shows the reason. */
  caution(reason: string): void;
  /** While running. It is not stored, and the result's own card and summary replace it. */
  show(progress: Progress): void;
  /** While running: waits for the user, which does not count toward the deadline. Rejects on Stop. */
  ask(question: Question): Promise<Decision>;
}

export interface ToolOutput {
  /** For the model, which gets a reference in its place when it is above `maxResultTokens`. The log keeps all of it. */
  content: string;
  /** With a reference goes as much of the start and the end as the cap allows, rather than a short preview. */
  showsEnds?: boolean;
  /** The tool has checked that the request has room for it, so it never becomes a reference. */
  isSized?: boolean;
  /** For the model too, where it takes images. They are among the chat's blobs. */
  images?: StoredImage[];
  /** For the card's one line, such as "120 lines". */
  summary?: string;
  /** The row opens by itself, since the user asked for this result. */
  showsResult?: boolean;
  /** Replaces the card that was prepared. */
  card?: Card;
  /** The version, by URI, of each file that the model now knows. */
  versions?: Record<string, string>;
  /** The journal's record of the files that it changed. */
  changeId?: string;
  /** For a call that has a result and yet did not succeed, such as a command that exits with 1 or is stopped. */
  outcome?: 'failed' | 'denied' | 'cancelled';
  /** The turn ends after this step, and the model is not asked again. */
  endsTurn?: boolean;
}

/** Only `write` and `execute` change anything on this machine. */
export type Effect = 'read' | 'write' | 'execute' | 'network';

export interface PreparedCall {
  /** Such as "Read src/app.ts". */
  title: string;
  /** What the user approves. */
  card?: Card;
  /** This call only reads, though its tool can do more. */
  onlyReads?: boolean;
  /** A saved rule that is finer than the tool's own allows this call. */
  isAllowedByRule?: boolean;
  /** Auto does not cover this call. Unlike with a caution, a saved rule does. */
  asksInAuto?: boolean;
  /** How long `run` may take once allowed, if not two minutes. May be `Infinity`. */
  deadlineMs?: number;
  /** Stop abandons other reads. This one ends by itself at once, with a result worth keeping. */
  handlesStop?: boolean;
  /** Does exactly what was prepared, less what the user rejected in `review`, or throws. */
  run(context: ToolContext, review?: Review): Promise<ToolOutput>;
  /** The same proposal, with the user's own text for the part at this position: a file, or a command. */
  amend?(file: number, text: string, context: ToolContext): Promise<PreparedCall>;
}

export interface Tool<Input = unknown> {
  /** `group/name`. */
  name: string;
  description: string;
  schema: z.ZodType<Input>;
  /** For a tool from outside: its JSON Schema as given, which the model gets in place of `schema`. */
  parameters?: Record<string, unknown>;
  /** Where it comes from, which saved rules are bound to. Absent for a built-in one. */
  source?: string;
  /** The group that it is found with, such as `browser`. A tool without one is in every request. */
  specialty?: string;
  /** The narrowest scope in which it may run. By default the workspace. */
  needs?: Scope['kind'];
  /** Reads run side by side. The rest run one at a time, and need permission. */
  effect: Effect;
  /** Changes nothing. The message of an error that it or `run` throws goes to the model and the card. */
  prepare(input: Input, context: ToolContext): Promise<PreparedCall>;
}

export function isOutside({ source }: Tool): boolean {
  return source !== undefined;
}
