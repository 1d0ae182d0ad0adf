import type { Usage } from '../../shared/events';
import type { StoredImage } from '../../shared/images';
import type { Effort } from '../../shared/models';

/** A tool as a model sees it. */
export interface ToolSpec {
  /** The wire name, `group_name`. */
  name: string;
  description: string;
  parameters: Record<string, unknown>;
  /** Its schema is a stranger's, which an adapter may have to simplify. */
  isOutside?: boolean;
}

export interface ModelCall {
  /** As the server gave it: it may be empty, or repeat an earlier one. */
  id: string;
  /** The wire name as the model wrote it. */
  name: string;
  /** As the model wrote them: they may not parse. */
  arguments: string;
  /** The provider's own data for this call, as JSON. */
  replay?: string;
}

/** A past call holds its result, so no request can carry one without the other. */
export interface AnsweredCall extends ModelCall {
  /** One that every server accepts, even if the model made it up. */
  name: string;
  /** Always the text of a JSON object: `{}` stands in for what did not parse. */
  arguments: string;
  /** Never blank. */
  result: string;
  failed: boolean;
}

export interface ModelImage extends StoredImage {
  /** Present in a request. */
  base64?: string;
}

export interface UserMessage {
  role: 'user';
  text: string;
  images?: ModelImage[];
}

/** Has text that is not blank, or calls, or both. */
export interface AssistantMessage {
  role: 'assistant';
  /** Empty, or not blank. */
  text: string;
  calls: AnsweredCall[];
  /** Present, like each call's `replay`, only when the model now being asked wrote this message. */
  own?: {
    reasoning: string;
    replay?: string;
    /** The system prompt, the tools or the history before it has changed since, which voids signed reasoning. */
    prefixChanged: boolean;
  };
}

/** Starts and ends with a user message or answered calls. User messages may follow one another. */
export type Message = UserMessage | AssistantMessage;

export interface ModelRequest {
  system: string;
  messages: Message[];
  tools: ToolSpec[];
  effort: Effort;
}

/** What a server says of one request, besides the reply. */
export interface Receipt {
  usage?: Usage;
  /** What the server calls this request, for its support and its logs. */
  requestId?: string;
}

/** Gets what was reported by the time a request closes, so that one which is stopped or fails does not lose it. */
export type OnReceipt = (receipt: Receipt) => void;

export interface ModelEnd extends Receipt {
  type: 'end';
  /** With anything but `complete`, no call is run. */
  reason: 'complete' | 'output-limit' | 'refusal';
  calls: ModelCall[];
  /** The provider's own data for this reply, as JSON. */
  replay?: string;
}

/** More of a call's arguments, for a preview only: the call that counts comes with the reply's end. */
export interface CallPiece {
  type: 'call-piece';
  /** Tells the calls of one reply apart. */
  call: number;
  name: string;
  piece: string;
}

export type ModelEvent =
  | { type: 'answer' | 'reasoning'; text: string }
  /** The answer so far turned out to be reasoning. */
  | { type: 'reclassify' }
  /** Something the user should know, though the reply goes on. */
  | { type: 'warning'; title: string; detail?: string }
  /** What the model is doing before its reply begins, and how far it is. `asks` while a dialog waits for the user. */
  | { type: 'progress'; stage: string; amount?: string; asks?: boolean }
  | CallPiece
  | ModelEnd;

/** Streams one reply, whose last event is `end`. Throws a `Failure`, or the signal's reason as soon as it aborts. */
export type StreamReply = (
  request: ModelRequest,
  signal: AbortSignal,
  onReceipt?: OnReceipt,
) => AsyncIterable<ModelEvent>;

export interface ModelLimits {
  /** In tokens. Absent when it is not known. */
  window?: number;
  /** The part of the window that is kept for the reply. */
  reserve: number;
  /** For a model on the user's own hardware, which starts with fewer tools whatever its window. */
  runtime?: 'embedded' | 'ollama';
}

/** The tokens that a request may hold, if that is known. */
export function usableTokens({ window, reserve }: ModelLimits): number | undefined {
  return window !== undefined && window > reserve ? window - reserve : undefined;
}

/** US dollars for a million tokens. */
interface Rates {
  input: number;
  output: number;
  cacheRead?: number;
  cacheWrite?: number;
}

export interface Prices extends Rates {
  /** Replaces the rates for the whole of a request whose input is above `aboveTokens`. */
  longPrompt?: Rates & { aboveTokens: number };
}

/** A model that is ready to be asked. */
export interface Model {
  /** Its id in the picker. */
  id: string;
  /** Its name in the picker. */
  label: string;
  identity: { provider: string; endpoint: string; model: string };
  effort: Effort;
  limits: ModelLimits;
  /** Absent when they are not known. */
  prices?: Prices;
  stream: StreamReply;
}

/** The place in a text that a model is to fill. */
export interface Gap {
  before: string;
  after: string;
}

/** Fill-in-the-middle. It streams as `StreamReply` does. */
export type FillGap = (gap: Gap, signal: AbortSignal) => AsyncIterable<ModelEvent>;

/** A model for requests that the user does not wait for. Its replies are short, and it reasons as little as it can. */
export interface QuietModel {
  label: string;
  stream(system: string, prompt: string, signal: AbortSignal): AsyncIterable<ModelEvent>;
  /** As `FillGap`, but it ends without any event where the server or the model cannot do that. */
  fill: FillGap;
}
