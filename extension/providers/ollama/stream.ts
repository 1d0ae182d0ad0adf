import * as z from 'zod';
import type { ModelCall, ModelEvent } from '../../core/model';
import { exchange } from '../http/exchange';
import { cutShort, ServerFailure } from '../http/failures';
import { faultIn } from '../http/fault';
import type { Connection } from '../provider';
import { streamingClientFor } from './client';
import type { OllamaBody } from './request';
import { shortfallWarning } from './shortfall';

const call = z.object({
  id: z.string().default(''),
  function: z.object({ name: z.string(), arguments: z.unknown().optional() }),
});

const line = z.object({
  message: z
    .object({ content: z.string().nullish(), thinking: z.string().nullish(), tool_calls: z.array(call).nullish() })
    .optional(),
  done: z.boolean(),
  done_reason: z.string().optional(),
  prompt_eval_count: z.number().optional().catch(undefined),
  eval_count: z.number().optional().catch(undefined),
});

export function streamOllama(connection: Connection, body: OllamaBody, signal: AbortSignal): AsyncIterable<ModelEvent> {
  return exchange({ connection }, signal, async function* (link): AsyncGenerator<ModelEvent> {
    const calls: ModelCall[] = [];
    for await (const received of linesOf(connection, await streamingClientFor(link).chat(body))) {
      const { message, done, done_reason, prompt_eval_count, eval_count } = line.parse(received);
      if (message?.thinking) yield { type: 'reasoning', text: message.thinking };
      if (message?.content) yield { type: 'answer', text: message.content };
      for (const { id, function: called } of message?.tool_calls ?? []) {
        calls.push({ id, name: called.name, arguments: JSON.stringify(called.arguments ?? {}) });
      }
      if (!done) continue;
      const warning = shortfallWarning(body, prompt_eval_count);
      if (warning) yield warning;
      const usage = { inputTokens: prompt_eval_count, outputTokens: eval_count };
      yield { type: 'end', reason: done_reason === 'length' ? 'output-limit' : 'complete', calls, usage };
    }
  });
}

/** The SDK throws a bare `Error` both for an error line and for a stream that ends early. */
export async function* linesOf(connection: Connection, lines: AsyncIterable<unknown>): AsyncGenerator {
  try {
    yield* lines;
  } catch (error) {
    if (!(error instanceof Error) || error.constructor !== Error) throw error;
    if (error.message.startsWith('Did not receive done')) throw cutShort(connection);
    throw new ServerFailure(connection, faultIn(error.message));
  }
}
