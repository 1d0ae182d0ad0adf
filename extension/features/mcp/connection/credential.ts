import type { Browser } from '../../../core/sign-in-browser';
import type { Secrets } from '../../../core/stored-secrets';

export interface SignInParts {
  secrets: Secrets;
  /** A password box. Undefined when it is dismissed. */
  askSecret(title: string, prompt: string): PromiseLike<string | undefined>;
  loadBrowser(): Promise<Browser>;
}

/** What a server said when it turned a request away. */
export interface Challenge {
  /** The header's value in that request. */
  refused?: string;
  /** The credential is good, but does not allow this. */
  needsMoreScope?: boolean;
  scope?: string;
  resourceMetadataUrl?: URL;
}

/** One way to prove to a server who is calling. */
export interface Credential {
  kind: 'sign-in' | 'token';
  header: string;
  /** The header's value as stored now, perhaps by another window. */
  value(): Promise<string | undefined>;
  /** Tries for a better value without the user. */
  renew(challenge: Challenge): Promise<void>;
  /** Gets a new value with the user's help, or throws. */
  obtain(challenge: Challenge, signal: AbortSignal): Promise<void>;
}
