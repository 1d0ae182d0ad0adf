import { createHash, randomBytes } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { text as readText } from 'node:stream/consumers';
import { startModelServer, type ModelServer } from '../model-server';
import type { ServerOptions } from '../script';

export interface Visit {
  url: URL;
  key?: string;
  contentType?: string;
  body: string;
}

export interface Answer {
  status?: number;
  json?: unknown;
  headers?: Record<string, string>;
}

export type Routes = Record<string, (visit: Visit) => Answer>;

export interface FakeGateway extends ModelServer {
  /** For a profile. */
  baseUrl: string;
  /** The keys that it accepts. */
  keys: Set<string>;
  /** By method and path. A test may replace one. */
  routes: Routes;
  /** Every request but preflights. */
  visits: Visit[];
}

interface Setup extends Pick<FakeGateway, 'keys' | 'routes'> {
  options: ServerOptions;
  /** For a request to a model: a refusal, or nothing to let it through. */
  admit(visit: Visit, response: ServerResponse): Answer | undefined;
}

/** On loopback, but not 127.0.0.1: code-server would send a browser to its own port proxy instead. */
const ADDRESS = process.platform === 'linux' ? '127.0.0.2' : '::1';

/** A model server behind a gateway's own routes. */
export async function startGateway({ keys, routes, options, admit }: Setup): Promise<FakeGateway> {
  const prefix = options.prefix ?? '/v1';
  const visits: Visit[] = [];
  const modelPaths = ['models', 'chat/completions', 'responses', 'messages'].map((name) => `${prefix}/${name}`);

  async function front(request: IncomingMessage, response: ServerResponse): Promise<boolean> {
    const { method, headers } = request;
    const url = new URL(request.url ?? '', `http://${headers.host}`);
    const isForModel = modelPaths.includes(url.pathname);
    const key = headers.authorization?.replace(/^Bearer /, '');
    const visit = { url, key, contentType: headers['content-type'], body: isForModel ? '' : await readText(request) };
    visits.push(visit);
    const route = routes[`${method} ${url.pathname}`] ?? (() => ({ status: 404, json: { detail: 'Not Found' } }));
    const answer: Answer | undefined = isForModel ? admit(visit, response) : route(visit);
    if (!answer) return false;
    response.writeHead(answer.status ?? 200, { 'content-type': 'application/json', ...answer.headers });
    response.end(JSON.stringify(answer.json));
    return true;
  }

  const server = await startModelServer({ ...options, front, address: ADDRESS });
  return { ...server, baseUrl: server.origin + prefix, keys, routes, visits };
}

export const secret = (prefix: string): string => prefix + randomBytes(18).toString('hex');

export const isChallenge = (text: string | null): text is string => /^[\w-]{43}$/.test(text ?? '');

export function proves(verifier: unknown, challenge: string | undefined): boolean {
  if (typeof verifier !== 'string' || !/^[\w.~-]{43,128}$/.test(verifier)) return false;
  return createHash('sha256').update(verifier).digest('base64url') === challenge;
}

/** As after the user has agreed. */
export function sendBack(callback: string, query: Record<string, string>): Answer {
  const location = `${callback}${callback.includes('?') ? '&' : '?'}${new URLSearchParams(query).toString()}`;
  return { status: 302, headers: { location } };
}
