import * as z from 'zod';
import type { FillGap, ModelEvent } from '../../core/model';
import { exchange } from '../http/exchange';
import { cutShort, ServerFailure } from '../http/failures';
import type { Connection, ModelSettings } from '../provider';
import { clientFor } from './client';

const chunk = z.object({ content: z.string(), stop: z.boolean(), stop_type: z.string().optional() });

/** A model without the tokens for it gets 501, and a proxy may pass only the OpenAI routes. */
const UNSERVED = [404, 405, 501];

/** llama.cpp's `/infill`, which lies beside `/v1`. Once that proves not to be served, the stream is always empty. */
export function llamaCppFill(connection: Connection, { model, maxOutputTokens }: ModelSettings): FillGap {
  const root = { ...connection, endpoint: connection.endpoint.replace(/\/v1(?=\?|$)/, '') };
  let isServed = true;
  return async function* ({ before, after }, signal) {
    if (!isServed) return;
    const texts = { input_prefix: before, input_suffix: after };
    const body = { model, ...texts, n_predict: maxOutputTokens, temperature: 0.1, stream: true };
    try {
      yield* streamInfill(root, body, signal);
    } catch (error) {
      if (!(error instanceof ServerFailure && UNSERVED.includes(error.status ?? 0))) throw error;
      isServed = false;
    }
  };
}

function streamInfill(connection: Connection, body: object, signal: AbortSignal): AsyncIterable<ModelEvent> {
  return exchange({ connection, eventsOf: (whole) => [whole] }, signal, async function* (link) {
    for await (const received of await clientFor(link).post<AsyncIterable<unknown>>('/infill', {
      body,
      stream: true,
    })) {
      const { content, stop, stop_type } = chunk.parse(received);
      if (content) yield { type: 'answer', text: content };
      if (stop) return yield { type: 'end', reason: stop_type === 'limit' ? 'output-limit' : 'complete', calls: [] };
    }
    throw cutShort(connection);
  });
}
