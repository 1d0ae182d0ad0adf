import type { Response, ResponseOutputItem, ResponseStreamEvent } from 'openai/resources/responses/responses';
import type { ModelCall, ModelEnd, ModelEvent, OnReceipt, Receipt } from '../../core/model';
import { exchange } from '../http/exchange';
import { cutShort, ServerFailure } from '../http/failures';
import { faultIn } from '../http/fault';
import { costIn } from '../http/receipt';
import { saveLayout, type Slot } from '../layout';
import type { Connection } from '../provider';
import { figureIn, textIn } from '../wire-values';
import { clientFor } from './client';
import type { ResponsesBody } from './responses-request';

export function streamResponse(
  connection: Connection,
  body: ResponsesBody,
  signal: AbortSignal,
  onReceipt?: OnReceipt,
): AsyncIterable<ModelEvent> {
  const reply = new ResponseReply(connection);
  const wire = { connection, eventsOf, receipt: () => reply.receipt, onReceipt };
  return exchange(wire, signal, async function* (link): AsyncGenerator<ModelEvent> {
    for await (const received of await clientFor(link).responses.create(body)) {
      for (const event of reply.add(received)) {
        yield event;
        if (event.type === 'end') return;
      }
    }
    throw cutShort(connection);
  });
}

function eventsOf(response: Record<string, unknown>): object[] | undefined {
  return Array.isArray(response.output) ? [{ type: 'response.completed', response }] : undefined;
}

class ResponseReply {
  receipt: Receipt = {};
  /** From `output_item.done`: only there is a reasoning item's encrypted content whole. */
  private readonly items: ResponseOutputItem[] = [];
  /** Of the calls, by their place in the output. */
  private readonly names = new Map<number, string>();
  private answered = false;
  private reasoned = false;

  constructor(private readonly connection: Connection) {}

  add(event: ResponseStreamEvent): ModelEvent[] {
    if ('response' in event && event.response) this.receipt = receiptOf(event.response);
    switch (event.type) {
      case 'response.output_text.delta':
      case 'response.refusal.delta':
        this.answered = true;
        return [{ type: 'answer', text: textIn(event.delta) }];
      case 'response.reasoning_summary_part.added':
        return this.reasoned ? [{ type: 'reasoning', text: '\n\n' }] : [];
      case 'response.reasoning_summary_text.delta':
      case 'response.reasoning_text.delta':
        this.reasoned = true;
        return [{ type: 'reasoning', text: textIn(event.delta) }];
      case 'response.output_item.added':
        if (event.item?.type === 'function_call') this.names.set(event.output_index, textIn(event.item.name));
        return [];
      case 'response.function_call_arguments.delta': {
        const { output_index: call, delta } = event;
        return [{ type: 'call-piece', call, name: this.names.get(call) ?? '', piece: textIn(delta) }];
      }
      case 'response.output_item.done':
        this.items.push(event.item);
        return [];
      case 'response.completed':
      case 'response.incomplete':
        return this.end(event.response);
      case 'response.failed':
        throw new ServerFailure(this.connection, faultIn(event.response.error));
      case 'error':
        throw new ServerFailure(this.connection, faultIn(event));
      default:
        return [];
    }
  }

  private end(response: Response): ModelEvent[] {
    const items = this.items.length > 0 ? this.items : response.output;
    const unstreamed = [
      { type: 'reasoning', text: this.reasoned ? '' : items.flatMap(summariesOf).join('\n\n') },
      { type: 'answer', text: this.answered ? '' : items.map(textOf).join('') },
    ] as const;
    const end: ModelEnd = {
      type: 'end',
      reason: reasonOf(response, items),
      calls: items.flatMap(callsOf),
      replay: saveLayout(items.flatMap(slotsOf)),
      ...this.receipt,
    };
    return [...unstreamed.filter(({ text }) => text), end];
  }
}

function receiptOf({ id, usage }: Response): Receipt {
  return {
    usage: {
      inputTokens: figureIn(usage?.input_tokens),
      outputTokens: figureIn(usage?.output_tokens),
      cacheReadTokens: figureIn(usage?.input_tokens_details?.cached_tokens),
      cacheWriteTokens: figureIn(usage?.input_tokens_details?.cache_write_tokens),
      cost: costIn(usage),
    },
    requestId: id,
  };
}

function reasonOf({ status, incomplete_details }: Response, items: ResponseOutputItem[]): ModelEnd['reason'] {
  const refused = items.some((item) => item.type === 'message' && item.content.some(({ type }) => type === 'refusal'));
  if (refused || incomplete_details?.reason === 'content_filter') return 'refusal';
  return status === 'incomplete' ? 'output-limit' : 'complete';
}

function textOf(item: ResponseOutputItem): string {
  if (item.type !== 'message') return '';
  return item.content.map((part) => textIn(part.type === 'refusal' ? part.refusal : part.text)).join('');
}

function summariesOf(item: ResponseOutputItem): string[] {
  return item.type === 'reasoning' ? (item.summary ?? []).map(({ text }) => textIn(text)) : [];
}

function callsOf(item: ResponseOutputItem): ModelCall[] {
  if (item.type !== 'function_call') return [];
  return [{ id: textIn(item.call_id), name: textIn(item.name), arguments: textIn(item.arguments) || '{}' }];
}

function slotsOf(item: ResponseOutputItem): Slot[] {
  if (item.type === 'function_call') return [{ kind: 'call' }];
  if (item.type === 'message') return [{ kind: 'text', length: textOf(item).length, phase: item.phase ?? undefined }];
  // Nothing is stored on the server, so an item without its content could not be found there.
  if (item.type !== 'reasoning' || !item.encrypted_content) return [];
  const { type, id, summary, encrypted_content } = item;
  return [{ kind: 'reasoning', item: { type, id, summary, encrypted_content } }];
}
