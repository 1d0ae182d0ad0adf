import type { OAuthClientProvider, OAuthDiscoveryState } from '@modelcontextprotocol/sdk/client/auth.js';
import type { Stored } from './vault';

export interface Attempt {
  /** Changed in place, as the SDK goes along. */
  record: Stored;
  /** Absent for client credentials. */
  redirectUrl?: string;
  state?: string;
  scope?: string;
  mayRegister: boolean;
  onRedirect?(url: URL): void;
}

/** Serves one attempt, in memory, so that one that fails or is abandoned costs nothing that is stored. */
export function providerFor({
  record,
  redirectUrl,
  state,
  scope,
  mayRegister,
  onRedirect,
}: Attempt): OAuthClientProvider {
  let verifier = '';
  let discovery: OAuthDiscoveryState | undefined;
  return {
    redirectUrl,
    clientMetadata: {
      client_name: 'Outrigger',
      redirect_uris: redirectUrl ? [redirectUrl] : [],
      grant_types: ['authorization_code', 'refresh_token'],
      response_types: ['code'],
      token_endpoint_auth_method: 'none',
      scope,
    },
    state: () => state ?? '',
    clientInformation: () => record.client,
    ...(mayRegister && { saveClientInformation: (client) => void (record.client = { ...client }) }),
    tokens: () => record.tokens,
    saveTokens(tokens) {
      record.tokens = tokens;
      // The SDK presents a client's secret only to the issuer that it is stamped with.
      record.client &&= { ...record.client, issuer: tokens.issuer };
    },
    redirectToAuthorization: (url) => onRedirect?.(url),
    saveCodeVerifier: (text) => void (verifier = text),
    codeVerifier: () => verifier,
    // The code must be redeemed where it was issued, whatever the server says by then.
    saveDiscoveryState: (found) => void (discovery = found),
    discoveryState: () => discovery,
    invalidateCredentials(what) {
      record.tokens = undefined;
      if (what !== 'all') return;
      record.client = undefined;
      throw new Error('The authorization server does not accept this client’s ID or secret.');
    },
    prepareTokenRequest() {
      if (redirectUrl) return undefined;
      const wanted = scope ?? discovery?.resourceMetadata?.scopes_supported?.join(' ');
      return new URLSearchParams({ grant_type: 'client_credentials', ...(wanted && { scope: wanted }) });
    },
  };
}
