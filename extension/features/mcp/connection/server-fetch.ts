import { extractWWWAuthenticateParams } from '@modelcontextprotocol/sdk/client/auth.js';
import type { FetchLike } from '@modelcontextprotocol/sdk/shared/transport.js';
import { messageOf } from '../../../../shared/errors';
import type { Serial } from '../../../core/serial';
import { send } from '../../../providers/http/transport';
import type { Challenge, Credential } from './credential';
import { NeedsCredential } from './port';

/** What outlasts a connection to one endpoint. */
export interface Standing {
  /** The last refusal that only the user can mend. */
  challenge?: Challenge;
  /** A refresh token may work only once. */
  renewals: Serial;
}

/** A request that got no response. A browser does not tell how far it came. */
export class Unanswered extends Error {
  constructor(
    message: string,
    readonly stage: 'connecting' | 'connected' | 'unknown',
  ) {
    super(message);
  }
}

const NO_CONNECTION = /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|E(HOST|NET)UNREACH|UND_ERR_CONNECT_TIMEOUT)$|CERT/;

/** Adds the headers and the credential. A request that was turned away has not run, so it is repeated after a renewal. */
export function serverFetch(fixed: Headers, credential: Credential | undefined, standing: Standing): FetchLike {
  function attempt(url: string | URL, init: RequestInit | undefined, value: string | undefined): Promise<Response> {
    const headers = new Headers(fixed);
    new Headers(init?.headers).forEach((text, name) => headers.set(name, text));
    if (credential && value) headers.set(credential.header, value);
    return reach(new URL(url), { ...init, headers });
  }

  return async (url, init) => {
    if (!credential) return attempt(url, init, undefined);
    let value = await credential.value();
    let challenge: Challenge = {};
    for (let round = 0; value || credential.kind !== 'token'; round++) {
      const response = await attempt(url, init, value);
      const { error, ...wanted } = extractWWWAuthenticateParams(response);
      const needsMoreScope = credential.kind === 'sign-in' && response.status === 403 && error === 'insufficient_scope';
      if (response.status !== 401 && !needsMoreScope) return response;
      await response.body?.cancel();
      challenge = { ...wanted, needsMoreScope, refused: value };
      if (round > 0 || init?.method === 'DELETE') break;
      value = await standing.renewals.run(async () => {
        if ((await credential.value()) === challenge.refused) await credential.renew(challenge);
        return credential.value();
      });
      if (!value || value === challenge.refused) break;
    }
    standing.challenge = challenge;
    throw new NeedsCredential(wordingOf(challenge, credential), credential.kind, challenge.needsMoreScope);
  };
}

function wordingOf({ refused, needsMoreScope, scope }: Challenge, { kind }: Credential): string {
  if (kind === 'token') return refused ? 'The server refused the token.' : 'The server needs a token.';
  if (needsMoreScope) return `The server wants more permissions${scope ? ` (${scope})` : ''}. Sign in again from /mcp.`;
  return refused
    ? 'Your sign-in was refused, and could not be renewed. Sign in again from /mcp.'
    : 'The server needs you to sign in.';
}

async function reach(url: URL, init: RequestInit): Promise<Response> {
  try {
    // The SDK follows a redirect itself, and only within the origin.
    return await send(url.href, { ...init, redirect: 'manual' });
  } catch (error) {
    init.signal?.throwIfAborted();
    throw new Unanswered(`Could not reach ${url.origin}. ${whyUnreachable(error)}`, stageOf(error));
  }
}

function stageOf(error: unknown): Unanswered['stage'] {
  const cause = error instanceof Error ? error.cause : undefined;
  if (!(cause instanceof Error && 'code' in cause)) return 'unknown';
  const isConnect = 'syscall' in cause && cause.syscall === 'connect';
  return isConnect || NO_CONNECTION.test(String(cause.code)) ? 'connecting' : 'connected';
}

/** Node gives a cause. A browser keeps it to itself. */
export function whyUnreachable(error: unknown): string {
  const cause = error instanceof Error ? error.cause : undefined;
  // A proxy's refusal lies below "Request was cancelled".
  if (cause instanceof Error && cause.cause instanceof Error) return whyUnreachable(cause);
  if (cause instanceof Error) return `${cause.message || ('code' in cause ? String(cause.code) : cause.name)}.`;
  if (!(error instanceof TypeError)) return messageOf(error);
  return (
    'It is down, or it does not allow requests from a browser (CORS). It must allow this origin and the headers ' +
    'Authorization, Content-Type, Mcp-Session-Id and Mcp-Protocol-Version, and expose Mcp-Session-Id and WWW-Authenticate.'
  );
}
