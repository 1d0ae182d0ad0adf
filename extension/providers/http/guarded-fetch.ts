import { Failure } from '../../core/failure';
import { methodUrl } from '../endpoint';
import type { Connection } from '../provider';
import { readStart } from './body';
import { originRefused, redirected, ServerFailure, serverOf, Unreachable } from './failures';
import { faultInResponse } from './fault';
import { refusesOrigin } from './origins';
import { send } from './transport';

export interface Call {
  /** Below the endpoint, such as `/models`. */
  path: string;
  /** JSON. Without one, the call is a GET. */
  body?: BodyInit | null;
  /** In place of POST. */
  method?: 'DELETE';
  protocolHeaders?: Record<string, string>;
  signal: AbortSignal;
  /** Also those of a refusal. */
  onHeaders?(headers: Headers): void;
}

/** The one way to a model server. It follows no redirect, and throws a `Failure` for anything but success. */
export async function guardedFetch(connection: Connection, call: Call): Promise<Response> {
  const { path, body, signal } = call;
  const init: RequestInit = {
    method: call.method ?? (body ? 'POST' : 'GET'),
    headers: headersFor(connection, call),
    body,
    signal,
    redirect: 'manual',
    credentials: 'omit',
  };
  const address = connection.tunnel?.address ?? connection.endpoint;
  const response = await send(methodUrl(address, path), init).catch(async (error: unknown) => {
    const mayBeRefused = connection.provider === 'ollama' && 'WorkerGlobalScope' in globalThis;
    const isRefused = mayBeRefused && (await refusesOrigin(address, signal));
    throw isRefused ? originRefused(connection) : new Unreachable(connection, error);
  });
  call.onHeaders?.(response.headers);
  if (response.ok) return response;
  if (response.type === 'opaqueredirect' || response.status < 400) {
    throw redirected(connection, response.headers.get('location'));
  }
  throw new ServerFailure(connection, faultInResponse(response, await readStart(response)));
}

function headersFor(connection: Connection, { body, protocolHeaders }: Call): Headers {
  const entries = Object.entries({ ...protocolHeaders, ...connection.headers });
  const headers = new Headers(body ? { 'content-type': 'application/json' } : {});
  const set = (name: string, value: string, problem: string, remedy: 'connect' | 'open-settings'): void => {
    try {
      headers.set(name, value);
    } catch {
      // The platform's own message quotes the value.
      throw new Failure(`${problem} for ${serverOf(connection)} has a character that HTTP cannot carry.`, { remedy });
    }
  };
  for (const [name, value] of entries) set(name, value, 'An extra header', 'open-settings');
  if (connection.key) set('authorization', `Bearer ${connection.key}`, 'The API key', 'connect');
  return headers;
}
