import type { ContextLabel } from '../../../shared/context-label';
import type { Origin, Quote } from '../../../shared/events';
import { estimateImageTokens, estimateTokens } from '../../../shared/tokens';
import type { AnsweredCall, AssistantMessage, Message, UserMessage } from '../model';

/** What goes to the model in the user's name. */
export interface Said {
  role: 'user';
  message: UserMessage;
  /** The user's own message has a row. The rest is context. */
  row?: number;
  /** Of the call by hand that it tells of. */
  callRow?: number;
  /** Of the context item that it is. */
  key?: string;
  label?: ContextLabel;
  quote?: Quote;
  tokens: number;
  /** Of the context that came with the user's message. That stands before it, but stays and goes with it. */
  attachedTokens?: number;
}

export interface MadeCall {
  call: AnsweredCall;
  row: number;
  /** Of the call and its whole result. */
  tokens: number;
  /** What the model gets in place of a large result. */
  standIn?: { result: string; tokens: number };
}

export interface Reply {
  role: 'assistant';
  answer: string;
  reasoning: string;
  calls: MadeCall[];
  row?: number;
  origin?: Origin;
  replay?: string;
  quoted?: string[];
  /** Without its calls and its reasoning. */
  tokens: number;
  /** For as long as the model reads its reasoning again. */
  reasoningTokens: number;
}

/** One message of a conversation, with where it came from and its estimated size. */
export type Entry = Said | Reply;

export interface Projection {
  /** Large results go whole, though they have a stand-in. */
  wholeResults?: boolean;
  /** For the markup of a call that is sent as text. */
  tokensPerCall?: number;
}

export function said(
  text: string,
  about: Pick<Said, 'row' | 'callRow' | 'key' | 'label' | 'quote'> & Pick<UserMessage, 'images'> = {},
): Said {
  const { images, ...rest } = about;
  const ofText = rest.quote?.tokens ?? estimateTokens(text);
  const tokens = (images ?? []).reduce((sum, image) => sum + estimateImageTokens(image), ofText);
  return {
    role: 'user',
    message: { role: 'user', text: text.toWellFormed(), ...(images && { images }) },
    tokens,
    ...rest,
  };
}

export function callTokens({ name, arguments: input }: AnsweredCall, result: string): number {
  return estimateTokens(name) + estimateTokens(input) + estimateTokens(result);
}

export function tokensOf(entry: Entry, { wholeResults, tokensPerCall = 0 }: Projection = {}): number {
  if (entry.role === 'user') return entry.tokens;
  const ofReply = entry.tokens + entry.reasoningTokens + entry.calls.length * tokensPerCall;
  return entry.calls.reduce((sum, made) => sum + (wholeResults ? made : (made.standIn ?? made)).tokens, ofReply);
}

/** Ollama is sent reasoning as plain text. Most other servers get it only within `replay`. */
export function isReasoningSentBack({ replay, origin }: Reply): boolean {
  return replay !== undefined || origin?.provider === 'ollama';
}

/** The first row of a message or a call of the user's, or of a reply with its calls. Context has none. */
export function firstRowOf(entry: Entry): number | undefined {
  return entry.row ?? (entry.role === 'assistant' ? entry.calls[0]?.row : entry.callRow);
}

/** Starts the key of what a hook said. Its event has passed, so nothing would give it again. */
export const HOOK_KEY: string = 'hook:';

/** Rules, and what Outrigger says of how things stand. Its source gives it again once its key is forgotten. */
export function isNote(entry: Entry): entry is Said & { key: string } {
  if (entry.role !== 'user' || entry.key === undefined || entry.key.startsWith(HOOK_KEY)) return false;
  return entry.label?.kind !== 'attachment' && entry.label?.kind !== 'memory';
}

export function isSent(entry: Entry): boolean {
  return entry.role === 'user' || entry.answer !== '' || entry.calls.length > 0;
}

/** Provider data is included only where `target` itself wrote it. */
export function messageFor(entry: Entry, target: Origin, { wholeResults }: Projection = {}): Message {
  if (entry.role === 'user') return entry.message;
  const calls = entry.calls.map(({ call, standIn }) =>
    standIn && !wholeResults ? { ...call, result: standIn.result } : call,
  );
  return assistantMessage(entry, calls, target);
}

function assistantMessage(reply: Reply, calls: AnsweredCall[], target: Origin): AssistantMessage {
  const { answer, reasoning, origin, replay } = reply;
  const isOwn =
    origin?.provider === target.provider && origin.endpoint === target.endpoint && origin.model === target.model;
  if (!isOwn) return { role: 'assistant', text: answer, calls: calls.map((call) => ({ ...call, replay: undefined })) };
  const own = { reasoning, replay, prefixChanged: origin.prefix !== target.prefix };
  return { role: 'assistant', text: answer, calls, own };
}
