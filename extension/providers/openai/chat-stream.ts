import type { Usage } from '../../../shared/events';
import type { ModelEnd, ModelEvent, OnReceipt, Receipt, ToolSpec } from '../../core/model';
import { exchange } from '../http/exchange';
import { cutShort, ServerFailure } from '../http/failures';
import { faultIn } from '../http/fault';
import { costIn } from '../http/receipt';
import { isObject } from '../../core/json';
import { readLooseMarkup } from '../markup/loose-markup';
import type { Connection } from '../provider';
import { CallAssembler } from './chat-calls';
import { chatChunk, type ChatChunk, type Delta } from './chat-chunk';
import type { ChatBody } from './chat-request';
import { clientFor } from './client';

const reasons: Record<string, ModelEnd['reason']> = {
  length: 'output-limit',
  model_length: 'output-limit',
  content_filter: 'refusal',
};

export function streamChat(
  connection: Connection,
  body: ChatBody,
  tools: ToolSpec[],
  signal: AbortSignal,
  onReceipt?: OnReceipt,
): AsyncIterable<ModelEvent> {
  const reply = new ChatReply(connection);
  const wire = { connection, eventsOf, receipt: () => reply.receipt(), onReceipt };
  const events = exchange(wire, signal, async function* (link): AsyncGenerator<ModelEvent> {
    for await (const chunk of await clientFor(link).chat.completions.create(body)) {
      for (const event of reply.add(chatChunk.parse(chunk))) yield event;
    }
    yield reply.end(/data: ?\[DONE\]/.test(link.tail()));
  });
  return readLooseMarkup(events, tools);
}

function eventsOf({ id, choices, usage }: Record<string, unknown>): object[] | undefined {
  const choice: unknown = Array.isArray(choices) ? choices[0] : undefined;
  if (!isObject(choice) || !isObject(choice.message)) return undefined;
  const calls: object[] = Array.isArray(choice.message.tool_calls) ? choice.message.tool_calls : [];
  const delta = { ...choice.message, tool_calls: calls.map((call, index) => ({ ...call, index })) };
  return [{ id, usage, choices: [{ delta, finish_reason: choice.finish_reason ?? 'stop' }] }];
}

class ChatReply {
  private readonly assembler = new CallAssembler();
  /** OpenRouter's signed reasoning. */
  private readonly details: Record<string, unknown>[] = [];
  /** Gemini's signature, where it comes beside the calls rather than in one. */
  private signature: unknown;
  private finish = '';
  private refused = false;
  private usage: Usage | undefined;
  private usageCameLast = false;
  private id: string | undefined;

  constructor(private readonly connection: Connection) {}

  add({ id, choices, usage }: ChatChunk): ModelEvent[] {
    const { delta, finish_reason, error } = choices?.[0] ?? {};
    this.id ||= id ?? undefined;
    this.finish = finish_reason || this.finish;
    // Some servers count as they go, and then usage says nothing of the end.
    this.usageCameLast = Boolean(usage) && (!this.usage || !delta);
    if (usage) this.usage = usageOf(usage);
    if (error || finish_reason === 'error') {
      throw new ServerFailure(this.connection, faultIn(error ?? 'The model failed part-way through its reply.'));
    }
    if (!delta) return [];
    this.refused ||= Boolean(delta.refusal);
    this.signature = delta.extra_content ?? this.signature;
    const pieces = (delta.tool_calls ?? []).map((call) => this.assembler.add(call));
    for (const detail of delta.reasoning_details ?? []) addDetail(this.details, detail);
    return [...textsOf(delta), ...pieces];
  }

  receipt(): Receipt {
    return { usage: this.usage, requestId: this.id };
  }

  end(saidDone: boolean): ModelEnd {
    // Some gateways never give a finish reason. Their last word is the usage, or [DONE].
    const ended = this.finish || ((saidDone || this.usageCameLast) && this.assembler.allWhole());
    if (!ended) throw cutShort(this.connection);
    const calls = this.assembler.calls();
    if (calls[0] && this.signature) calls[0].replay ??= JSON.stringify(this.signature);
    return {
      type: 'end',
      reason: this.refused ? 'refusal' : (reasons[this.finish] ?? 'complete'),
      calls,
      ...this.receipt(),
      replay: this.details.length > 0 ? JSON.stringify({ details: this.details }) : undefined,
    };
  }
}

function textsOf({ content, refusal, reasoning, reasoning_content }: Delta): ModelEvent[] {
  // Mistral sends a list of parts.
  const parts = Array.isArray(content) ? content : [{ text: content }];
  const thoughts = parts.flatMap(({ thinking }) => thinking ?? []);
  const events = [
    { type: 'reasoning', text: reasoning_content || reasoning || thoughts.map(({ text }) => text).join('') },
    { type: 'answer', text: parts.map(({ text }) => text).join('') + (refusal ?? '') },
  ] as const;
  return events.filter(({ text }) => text);
}

/** A signature covers a whole text, so the pieces of one are joined again. */
function addDetail(details: Record<string, unknown>[], piece: Record<string, unknown>): void {
  const last = details.at(-1);
  const field = piece.type === 'reasoning.summary' ? 'summary' : 'text';
  const continues = last && last.type === piece.type && last.index === piece.index && !last.signature;
  if (!continues || piece.type === 'reasoning.encrypted') return void details.push(piece);
  last[field] = [last[field], piece[field]].filter((text) => typeof text === 'string').join('');
  if (piece.signature) last.signature = piece.signature;
}

function usageOf(usage: NonNullable<ChatChunk['usage']>): Usage {
  const { cached_tokens, cache_write_tokens } = usage.prompt_tokens_details ?? {};
  return {
    inputTokens: usage.prompt_tokens ?? undefined,
    outputTokens: usage.completion_tokens ?? undefined,
    cacheReadTokens: cached_tokens ?? usage.prompt_cache_hit_tokens ?? usage.cached_tokens ?? undefined,
    cacheWriteTokens: cache_write_tokens ?? usage.cache_creation_input_tokens ?? undefined,
    cost: costIn(usage),
  };
}
