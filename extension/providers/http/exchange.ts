import * as z from 'zod';
import { messageOf } from '../../../shared/errors';
import { Failure } from '../../core/failure';
import { isObject, parseJson } from '../../core/json';
import type { ModelEvent, OnReceipt, Receipt } from '../../core/model';
import type { Connection } from '../provider';
import { readStart, watchBody, type WatchedBody } from './body';
import { cutShort, ServerFailure, unreadable } from './failures';
import { faultIn } from './fault';
import { guardedFetch } from './guarded-fetch';
import { withReceipt } from './receipt';

/**
 * What the SDKs are given. Their address, key and headers are all discarded, so nothing that they find in the
 * environment is ever sent.
 */
export const sdkOptions = {
  baseURL: 'http://sdk.invalid',
  apiKey: 'unused',
  maxRetries: 0,
  // The longest that a timer can run. After their usual ten minutes they would drop a slow model's reply.
  timeout: 2 ** 31 - 1,
  dangerouslyAllowBrowser: true,
  logLevel: 'off',
} as const;

export interface Wire {
  connection: Connection;
  protocolHeaders?: Record<string, string>;
  /** For a request of server-sent events: the events that a whole JSON reply stands for, or none if it is no reply. */
  eventsOf?: (whole: Record<string, unknown>) => object[] | undefined;
  /** What the body has reported so far. */
  receipt?: () => Receipt;
  onReceipt?: OnReceipt;
}

export interface Link {
  /** For the SDK. */
  fetch: typeof fetch;
  /** The last characters received, which the SDKs hide. */
  tail(): string;
}

/** Runs one streamed request of an SDK. Throws only a `Failure` or the signal's reason, and always hangs up. */
export async function* exchange(
  wire: Wire,
  signal: AbortSignal,
  run: (link: Link) => AsyncIterable<ModelEvent>,
): AsyncGenerator<ModelEvent> {
  signal.throwIfAborted();
  const line = new Line(wire, signal);
  try {
    for await (const event of run(line)) {
      signal.throwIfAborted();
      yield event.type === 'end' ? withReceipt(event, line.headers, wire.connection) : event;
    }
  } catch (error) {
    throw line.explain(error);
  } finally {
    line.hangUp();
    wire.onReceipt?.(withReceipt(wire.receipt?.() ?? {}, line.headers, wire.connection));
  }
}

/** Like `exchange`, for one JSON answer. */
export async function ask<Schema extends z.ZodType>(
  wire: Wire,
  signal: AbortSignal,
  schema: Schema,
  run: (link: Link) => Promise<unknown>,
): Promise<z.infer<Schema>> {
  signal.throwIfAborted();
  const line = new Line(wire, signal);
  try {
    return schema.parse(await run(line));
  } catch (error) {
    throw line.explain(error);
  } finally {
    line.hangUp();
  }
}

class Line implements Link {
  headers = new Headers();
  private readonly controller = new AbortController();
  private body?: WatchedBody;
  /** Kept because the SDKs wrap, and sometimes drop, what their `fetch` throws. */
  private failure?: Failure;

  constructor(
    private readonly wire: Wire,
    private readonly signal: AbortSignal,
  ) {
    signal.addEventListener('abort', () => this.hangUp(), { signal: this.controller.signal });
  }

  fetch: typeof fetch = async (address, init) => {
    const { connection, protocolHeaders } = this.wire;
    const { pathname, search } = new URL(address instanceof Request ? address.url : address);
    const call = { path: pathname + search, body: init?.body, protocolHeaders, signal: this.controller.signal };
    try {
      const response = await guardedFetch(connection, { ...call, onHeaders: (headers) => (this.headers = headers) });
      this.body = await watchBody(response, () => cutShort(connection));
      return await responseFor(this.body, this.wire);
    } catch (error) {
      if (error instanceof Failure) this.failure = error;
      throw error;
    }
  };

  tail = (): string => this.body?.tail() ?? '';

  hangUp(): void {
    this.controller.abort();
  }

  explain(error: unknown): unknown {
    const { connection } = this.wire;
    if (this.signal.aborted) return this.signal.reason;
    if (this.failure || error instanceof Failure) return this.failure ?? error;
    // Both SDKs throw an error event of the stream with its body under `error`.
    if (isObject(error) && error.error) return new ServerFailure(connection, faultIn(error.error));
    if (error instanceof SyntaxError) return cutShort(connection);
    return unreadable(connection, error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error));
  }
}

async function responseFor({ start, stream }: WatchedBody, { connection, eventsOf }: Wire): Promise<Response> {
  const response = new Response(stream, { headers: { 'content-type': 'application/json' } });
  // Nothing came, or only part of a stream's first word.
  if (['data', 'event'].some((field) => field !== start && field.startsWith(start))) throw cutShort(connection);
  if (eventsOf && /^(:|(data|event|id|retry)\b)/.test(start)) return response;
  if (!/^[{[]/.test(start)) throw unreadable(connection, await readStart(response));
  if (!eventsOf) return response;
  const text = await response.text();
  const whole = parseJson(text);
  if (isObject(whole) && whole.error) throw new ServerFailure(connection, faultIn(whole));
  const events = isObject(whole) ? eventsOf(whole) : undefined;
  if (!events) throw unreadable(connection, text);
  return new Response(events.map((event) => `event: message\ndata: ${JSON.stringify(event)}\n\n`).join(''));
}
