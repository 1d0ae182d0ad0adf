import type {
  ContentBlock,
  MessageDeltaUsage,
  RawContentBlockDelta,
  RawMessageStreamEvent,
} from '@anthropic-ai/sdk/resources/messages';
import type { Usage } from '../../../shared/events';
import { Failure } from '../../core/failure';
import type { CallPiece, ModelCall, ModelEnd, ModelEvent, OnReceipt, Receipt } from '../../core/model';
import { exchange } from '../http/exchange';
import { cutShort, serverOf } from '../http/failures';
import { costIn } from '../http/receipt';
import { saveLayout, type Slot } from '../layout';
import type { Connection } from '../provider';
import { figureIn, textIn } from '../wire-values';
import { clientFor, protocolHeaders } from './client';
import type { MessagesBody } from './request';

const reasons: Record<string, ModelEnd['reason']> = {
  max_tokens: 'output-limit',
  model_context_window_exceeded: 'output-limit',
  refusal: 'refusal',
};

export function streamMessage(
  connection: Connection,
  body: MessagesBody,
  signal: AbortSignal,
  onReceipt?: OnReceipt,
): AsyncIterable<ModelEvent> {
  const reply = new MessageReply();
  const wire = { connection, protocolHeaders, eventsOf, receipt: () => reply.receipt(), onReceipt };
  return exchange(wire, signal, async function* (link): AsyncGenerator<ModelEvent> {
    for await (const received of await clientFor(link).messages.create(body)) {
      const event = reply.add(received);
      if (event && (event.type === 'call-piece' || event.text)) yield event;
      if (received.type === 'message_stop') break;
    }
    yield reply.end(connection);
  });
}

function eventsOf({ content, stop_reason, usage }: Record<string, unknown>): object[] | undefined {
  if (!Array.isArray(content)) return undefined;
  return [
    ...content.map((block: unknown, index) => ({ type: 'content_block_start', index, content_block: block })),
    { type: 'message_delta', delta: { stop_reason: stop_reason ?? 'end_turn' }, usage },
  ];
}

type Text = Extract<ModelEvent, { text: string }>;

/** A block, with a call's arguments as they were written: they may not parse. */
type Draft = ContentBlock & { json?: string };

class MessageReply {
  private readonly blocks = new Map<number, Draft>();
  private readonly counts: Partial<MessageDeltaUsage> = {};
  private stopReason: string | null = null;
  private id: string | undefined;

  add(event: RawMessageStreamEvent): Text | CallPiece | undefined {
    switch (event.type) {
      case 'message_start':
        this.id = event.message.id;
        return this.count(event.message.usage);
      case 'message_delta':
        this.stopReason = event.delta.stop_reason ?? this.stopReason;
        return this.count(event.usage);
      case 'content_block_start':
        return this.open(event.index, event.content_block);
      case 'content_block_delta':
        return extend(event.index, this.blocks.get(event.index), event.delta);
      default:
        return undefined;
    }
  }

  receipt(): Receipt {
    return { usage: usageOf(this.counts), requestId: this.id };
  }

  end(connection: Connection): ModelEnd {
    if (!this.stopReason) throw cutShort(connection);
    if (this.stopReason === 'schema_enforcement_failed') {
      throw new Failure(`The model at ${serverOf(connection)} could not write a valid tool call.`);
    }
    const blocks = [...this.blocks.values()];
    return {
      type: 'end',
      reason: reasons[this.stopReason] ?? 'complete',
      calls: blocks.flatMap(callsOf),
      ...this.receipt(),
      replay: saveLayout(blocks.flatMap(slotsOf)),
    };
  }

  private open(index: number, block: Draft): Text | undefined {
    const reasoned = [...this.blocks.values()].some((earlier) => earlier.type === 'thinking' && earlier.thinking);
    this.blocks.set(index, block);
    if (block.type === 'text') block.text = textIn(block.text);
    if (block.type === 'thinking') block.thinking = textIn(block.thinking);
    if (block.type === 'thinking') return { type: 'reasoning', text: (reasoned ? '\n\n' : '') + block.thinking };
    return block.type === 'text' ? { type: 'answer', text: block.text } : undefined;
  }

  private count(usage: Partial<MessageDeltaUsage> | undefined): undefined {
    Object.assign(this.counts, Object.fromEntries(Object.entries(usage ?? {}).filter(([, value]) => value !== null)));
  }
}

function extend(index: number, block: Draft | undefined, delta: RawContentBlockDelta): Text | CallPiece | undefined {
  if (block?.type === 'text' && delta.type === 'text_delta') {
    const text = textIn(delta.text);
    block.text += text;
    return { type: 'answer', text };
  }
  if (block?.type === 'thinking' && delta.type === 'thinking_delta') {
    const text = textIn(delta.thinking);
    block.thinking += text;
    return { type: 'reasoning', text };
  }
  if (block?.type === 'thinking' && delta.type === 'signature_delta') block.signature = textIn(delta.signature);
  if (block?.type === 'tool_use' && delta.type === 'input_json_delta') {
    const piece = textIn(delta.partial_json);
    block.json = (block.json ?? '') + piece;
    return { type: 'call-piece', call: index, name: textIn(block.name), piece };
  }
  return undefined;
}

function callsOf(block: Draft): ModelCall[] {
  if (block.type !== 'tool_use') return [];
  const json = block.json || JSON.stringify(block.input ?? {});
  return [{ id: textIn(block.id), name: textIn(block.name), arguments: json }];
}

function slotsOf(block: Draft): Slot[] {
  if (block.type === 'text') return [{ kind: 'text', length: block.text.length }];
  if (block.type === 'tool_use') return [{ kind: 'call' }];
  const signed = block.type === 'redacted_thinking' || (block.type === 'thinking' && block.signature);
  return signed ? [{ kind: 'reasoning', item: { ...block } }] : [];
}

function usageOf(counts: Partial<MessageDeltaUsage>): Usage {
  const cacheReadTokens = figureIn(counts.cache_read_input_tokens);
  const cacheWriteTokens = figureIn(counts.cache_creation_input_tokens);
  const uncached = figureIn(counts.input_tokens);
  const inputTokens = uncached === undefined ? undefined : uncached + (cacheReadTokens ?? 0) + (cacheWriteTokens ?? 0);
  const outputTokens = figureIn(counts.output_tokens);
  return { inputTokens, outputTokens, cacheReadTokens, cacheWriteTokens, cost: costIn(counts) };
}
