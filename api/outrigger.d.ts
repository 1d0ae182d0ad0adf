/**
 * Outrigger's API for other extensions, version 1. Copy this file into your project: it imports nothing.
 * Within a version, members and optional fields may be added, and nothing is removed or changes its meaning. Expect new
 * error codes, reasons and types of answer too.
 */

/** What `vscode.extensions.getExtension('outrigger.outrigger').activate()` gives. */
export interface OutriggerExports {
  /** `caller` is your `context.extension`. The user is asked at your first request, and not here. */
  getApi(version: 1, caller: { readonly id: string }): Promise<OutriggerApi>;
}

/** Every method fails with an `OutriggerError`. */
export interface OutriggerApi {
  readonly version: 1;
  /** From 1, and higher with each addition. A request with a field that this revision lacks is refused. */
  readonly revision: number;
  listProfiles(options?: RequestOptions): Promise<Profile[]>;
  /** Nothing is sent until you iterate. Leaving the loop early cancels the request. */
  streamCompletion(request: CompletionRequest, options?: RequestOptions): AsyncIterable<CompletionEvent>;
  /** OpenAI's Decisions API: classifies or scores one input. */
  decide(request: DecisionsRequest, options?: RequestOptions): Promise<DecisionsResult>;
}

export interface RequestOptions {
  signal?: AbortSignal;
}

/** A connection to a model server that the user has configured. */
export interface Profile {
  id: string;
  label: string;
  /** Today `openai-compatible`, `anthropic` or `ollama`. */
  provider: string;
  model: string;
  /** New chats start with it. No profile need be the default. */
  isDefault: boolean;
  /** Requests fail with `no-key` until the user stores one. */
  needsKey: boolean;
}

/** A figure is absent when it is not known. */
export interface Usage {
  inputTokens?: number;
  outputTokens?: number;
  /** In US dollars, as the server reported it or as the model's prices give it. */
  cost?: number;
}

export interface CompletionRequest {
  /** A profile's `id`. */
  profile: string;
  system?: string;
  /** The first and the last are the user's, and no two of the assistant's follow one another. */
  messages: { role: 'user' | 'assistant'; text: string }[];
}

/** Ignore a type that you do not know. */
export type CompletionEvent =
  /** The next piece of the answer. */
  | { type: 'text'; text: string }
  /** The last event. `text` is the whole answer, without any pieces that turned out to be the model's reasoning. */
  | { type: 'end'; text: string; reason: 'complete' | 'output-limit' | 'refusal'; usage: Usage };

export interface DecisionsRequest {
  /** The `id` of an `openai-compatible` profile whose model takes Decisions requests. */
  profile: string;
  /** A text, or input items in OpenAI's own format, which are sent as they are. */
  input: string | object[];
  /** From 1 to 400. */
  questions: Question[];
}

export type Question = { instructions: string; name?: string } & (
  | { type: 'predicate' }
  /** From 2 to 255 choices, each with a value of its own. */
  | { type: 'choice'; choices: { value: string | boolean; description?: string }[] }
  | { type: 'score'; levels: { label: string; description?: string }[] }
);

export interface DecisionsResult {
  model: string;
  /** One for each question, in their order. */
  answers: Answer[];
  usage: Usage;
}

export type Answer = { name: string | null } & (
  | { type: 'predicate'; probability: number }
  | {
      type: 'choice';
      choice: string | boolean;
      confidence: number;
      probabilities: { value: string | boolean; probability: number }[];
    }
  | {
      type: 'score';
      score: number;
      confidence: number;
      probabilities: { label: string; value: number; probability: number }[];
    }
  | { type: 'refusal' }
);

/** Its message is fit to show to the user, and may be reworded. Its code stays. */
export interface OutriggerError extends Error {
  name: 'OutriggerError';
  code: ErrorCode;
  /** With `unavailable`: how long the server asked to wait. */
  retryAfterMs?: number;
}

export type ErrorCode =
  | 'unsupported-version'
  /** No extension with that id runs beside Outrigger. */
  | 'unknown-caller'
  | 'invalid-argument'
  /** The user has not allowed you, or has revoked it. */
  | 'access-denied'
  | 'unknown-profile'
  /** This profile's protocol has no such request. */
  | 'unsupported-profile'
  /** No key is stored, or the server refused it. */
  | 'no-key'
  /** The request does not fit the model's window. */
  | 'too-long'
  /** Overload or a connection fault. Outrigger does not try again, but you may. */
  | 'unavailable'
  | 'cancelled'
  | 'failed';
