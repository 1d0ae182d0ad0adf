import type { Statement } from '../../../shared/contract/account';
import { Failure } from '../../core/failure';
import type { Credential } from '../../providers/credential';
import { Unreachable } from '../../providers/http/failures';

interface SignInRequest {
  callbackUrl: string;
  state: string;
  /** Of the verifier, by S256. */
  challenge: string;
}

/** An authorization code flow with PKCE. */
export interface Flow {
  /** Whether the server would send the browser to this address. */
  accepts(callbackUrl: string): boolean;
  start(request: SignInRequest, signal: AbortSignal): Promise<StartedFlow>;
}

interface StartedFlow {
  /** For the browser. */
  url: string;
  /** Whether `state` comes back in the query, besides being in the callback's path. */
  echoesState: boolean;
  redeem(code: string, verifier: string): Promise<Credential>;
}

/** What one server offers besides models. */
export interface Gateway {
  name?: string;
  read?(key: string | undefined, signal: AbortSignal): Promise<Statement>;
  flow?: Flow;
}

/** For a route that a server may lack or bar. No answer, or a fault that may pass, says nothing of the route, and is thrown. */
export function ifOffered<Answer>(request: Promise<Answer>): Promise<Answer | undefined> {
  return request.catch((error: unknown) => {
    if (error instanceof Failure && !error.options.transient && !(error instanceof Unreachable)) return undefined;
    throw error;
  });
}

/** To a browser, a refusal without CORS headers looks like a dead server. A route that is known to answer tells them apart. */
export function ifReadable<Answer>(
  request: Promise<Answer>,
  askKnownRoute: () => Promise<unknown>,
): Promise<Answer | undefined> {
  return request.catch(async (error: unknown) => {
    if (!(error instanceof Unreachable) || !('WorkerGlobalScope' in globalThis)) throw error;
    await ifOffered(askKnownRoute());
    return undefined;
  });
}
