import { Failure } from '../../core/failure';
import { redact } from '../../core/redact';
import { oneLine } from '../../core/text';
import { readStart } from '../../providers/http/body';
import { faultInResponse } from '../../providers/http/fault';
import { send } from '../../providers/http/transport';
import type { AgentConfig } from './config';
import type { AgentHost } from './ports';
import { askForToken, authHeader, tokenOf } from './tokens';

const OVERLOADED = new Set([429, 502, 503, 504]);
const MOST_REDIRECTS = 3;
const MOST_BYTES = 64 * 1024 * 1024;

/** The server answered, and not with success. */
export class HttpFailure extends Failure {
  constructor(
    readonly status: number,
    ...rest: ConstructorParameters<typeof Failure>
  ) {
    super(...rest);
  }
}

/** No answer came, so the request may or may not have arrived. */
export class NoAnswer extends Failure {}

/** The requests for one message, during which the user may be asked for a token. */
export interface Visit {
  /** Aborts on Stop. */
  signal: AbortSignal;
  /** Each one that was sent, since an error may quote it. */
  tokens: Set<string>;
  isAskingUser: boolean;
}

/** A `fetch` that adds the agent's token, stays on one origin, and throws for every status but success. */
export function agentFetch(host: AgentHost, agent: AgentConfig, visit?: Visit): typeof fetch {
  return async (address, init = {}) => {
    let token = await tokenOf(host, agent);
    let response = await request(agent, String(address), init, token);
    if (response.status === 401 && visit && agent.useSecretAuthToken !== false) {
      visit.isAskingUser = true;
      const asked = askForToken(host, agent, { wasRefused: token !== undefined, signal: visit.signal });
      if (await asked.finally(() => (visit.isAskingUser = false))) {
        await response.body?.cancel();
        token = await tokenOf(host, agent);
        response = await request(agent, String(address), init, token);
      }
    }
    if (token) visit?.tokens.add(token);
    if (!response.ok) throw await failureOf(agent, response, token);
    return bounded(response, agent);
  };
}

async function request(agent: AgentConfig, address: string, init: RequestInit, token?: string): Promise<Response> {
  const headers = new Headers(init.headers);
  if (token) headers.set(...authHeader(agent, token));
  let url = new URL(address);
  for (let redirects = 0; ; redirects++) {
    const options = { ...init, headers: Object.fromEntries(headers), redirect: 'manual', credentials: 'omit' } as const;
    const response = await send(url.href, options).catch(() => {
      throw new NoAnswer(`${agent.label} could not be reached at ${url.origin}.`, {
        detail: 'Check its address and the network. In a browser, the agent must also allow this origin (CORS).',
        transient: true,
      });
    });
    const { status, type } = response;
    if (type !== 'opaqueredirect' && (status < 300 || status >= 400)) return response;
    await response.body?.cancel();
    const location = response.headers.get('location');
    const next = location && URL.canParse(location, url) ? new URL(location, url) : undefined;
    const keepsMethod = init.method !== 'POST' || status >= 307;
    if (next?.origin !== url.origin || !keepsMethod || redirects === MOST_REDIRECTS) {
      throw new HttpFailure(status, `${agent.label} redirects to ${next?.origin ?? 'another address'}.`, {
        detail: 'Nothing was sent there. If you trust it, put its address in outrigger.a2aAgents.',
      });
    }
    url = next;
  }
}

async function failureOf({ label }: AgentConfig, response: Response, token?: string): Promise<HttpFailure> {
  const { status } = response;
  const { message, retryAfterMs } = faultInResponse(response, await readStart(response).catch(() => ''));
  const detail = oneLine(redact(message, token ? [token] : []), 300) || undefined;
  if (status === 401 || status === 403) {
    const title = `${label} ${token ? 'refused the token' : 'needs a token'} (${status}).`;
    return new HttpFailure(status, title, { detail: 'Run “Outrigger: Set Remote Agent Token”.' });
  }
  if (!OVERLOADED.has(status)) return new HttpFailure(status, `${label} answered with error ${status}.`, { detail });
  return new HttpFailure(status, `${label} is overloaded (${status}).`, { detail, transient: true, retryAfterMs });
}

function bounded(response: Response, { label }: AgentConfig): Response {
  let bytes = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      bytes += chunk.length;
      if (bytes > MOST_BYTES) throw new Failure(`${label} sent more than ${MOST_BYTES / 2 ** 20} MiB.`);
      controller.enqueue(chunk);
    },
  });
  return new Response(response.body?.pipeThrough(limit), { status: response.status, headers: response.headers });
}
