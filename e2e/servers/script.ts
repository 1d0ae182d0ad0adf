import type { IncomingHttpHeaders, IncomingMessage, ServerResponse } from 'node:http';

export type ProtocolName = 'chat' | 'responses' | 'anthropic' | 'ollama';
export type FillProtocolName = 'generate' | 'infill';

/** The habits of particular servers. All are off by default. */
export type Dialect =
  /** DeepSeek: a past call must come with its `reasoning_content`. */
  | 'needs-reasoning-content'
  /** Groq, Cerebras: streams `reasoning`, and refuses `reasoning_content`. */
  | 'forbids-reasoning-content'
  /** Gemini: signs each call and wants the signature back. */
  | 'thought-signatures'
  /** Mistral: a call id is nine letters or digits. */
  | 'nine-character-ids'
  /** Gemma's and Mistral's templates: no two user messages in a row. */
  | 'alternating-roles'
  /** The model can fill in the middle. */
  | 'fills'
  /** Lists its models as llama.cpp does, and has its /infill. */
  | 'llama-cpp'
  | 'no-tools'
  | 'no-thinking'
  | 'no-images'
  /** A browser's preflight gets 403. */
  | 'no-cors';

export interface ServerOptions {
  /** When set, every request must carry it. */
  key?: string;
  /** When set, any other model gets 404. Otherwise every name is served, and `test-model` is listed. */
  models?: string[];
  /** More fields for every entry of the model list, such as `context_length`. */
  listed?: object;
  dialects?: Dialect[];
  /** Sees each request first, as a gateway does. True when it has answered. */
  front?(request: IncomingMessage, response: ServerResponse): Promise<boolean>;
  /** Request fields that get a 400 which names them, such as `max_tokens` or `reasoning.summary`. */
  unsupported?: string[];
  /** Another loopback address than 127.0.0.1. */
  address?: string;
  /** Replaces `/v1`. */
  prefix?: string;
  /** What Ollama's /api/show reports. */
  contextLength?: number;
  /** A request of more tokens, at four characters each, is refused as too long. Ollama never refuses. */
  window?: number;
}

export interface ReceivedRequest {
  protocol: ProtocolName | FillProtocolName | 'models' | 'show' | 'decisions' | 'unknown';
  /** With the query. */
  path: string;
  headers: IncomingHttpHeaders;
  body: Record<string, unknown>;
}

/** Each marker is a text: the point where the reply's reasoning, text and arguments so far first contain it. */
export interface Pacing {
  /** Waits here until `release()`. An empty marker waits before the headers. */
  holdAfter?: string;
  /** Destroys the socket here. */
  cutAfter?: string;
  /** Ends the body here, cleanly but too early. */
  endAfter?: string;
  /** The wait between two pieces. */
  pauseMs?: number;
}

export interface Reply extends Pacing {
  reasoning?: string;
  text?: string;
  /** Arguments given as a string are sent as they are, so they can be malformed. */
  calls?: { name: string; arguments: object | string; id?: string }[];
  finish?: 'output-limit' | 'refusal';
  /** By default, a quarter of the request's characters. */
  inputTokens?: number;
  outputTokens?: number;
  /** The part of the input that was read from the cache. */
  cachedTokens?: number;
  /** Sent as `usage.cost`, as gateways do. */
  cost?: number;
  headers?: Record<string, string>;
  /** Characters a piece; 8 by default. */
  pieceLength?: number;
}

/** An HTTP error, in the shape of whichever protocol was asked unless `body` is given. */
export interface ErrorReply {
  status: number;
  message?: string;
  code?: string;
  param?: string;
  body?: string;
  headers?: Record<string, string>;
}

/** Strings and bytes are written as they are; objects are framed as the protocol's events. */
export interface RawReply extends Pacing {
  chunks: (string | Uint8Array | object)[];
  contentType?: string;
}

export type Answer = Reply | ErrorReply | RawReply;
export type Script = Answer | ((request: ReceivedRequest) => Answer);

export interface ReplyHandle {
  /** Resolves when the reply has reached `holdAfter`. */
  held: Promise<void>;
  release(): void;
  /** Resolves when the client closes the connection before the reply's end. */
  hungUp: Promise<void>;
}
