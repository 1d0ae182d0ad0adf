import { isChallenge, proves, secret, sendBack, type Answer, type Routes, type Visit } from './gateway';

const refusal = (error: string): Answer => ({ status: 400, json: { error } });

export const metadataAt = ({ origin }: URL): object => ({
  issuer: origin,
  authorization_endpoint: `${origin}/authorize`,
  token_endpoint: `${origin}/token`,
  registration_endpoint: `${origin}/register`,
  revocation_endpoint: `${origin}/revoke`,
  code_challenge_methods_supported: ['S256'],
  token_endpoint_auth_methods_supported: ['none'],
});

/** OAuth 2.1 for a public client on a loopback redirect. A code and a refresh token each work once. */
export function oauthRoutes(keys: Set<string>, resourcePath: string): Routes {
  const clients = new Map<string, string[]>();
  const codes = new Map<string, URLSearchParams>();
  /** Each with its client. */
  const refreshTokens = new Map<string, string | null>();
  const formOf = ({ body, contentType }: Visit) =>
    new URLSearchParams(contentType === 'application/x-www-form-urlencoded' ? body : '');

  function isGranted(form: URLSearchParams): boolean {
    if (form.get('grant_type') === 'refresh_token') {
      const token = form.get('refresh_token') ?? '';
      return refreshTokens.get(token) === form.get('client_id') && refreshTokens.delete(token);
    }
    const asked = codes.get(form.get('code') ?? '');
    codes.delete(form.get('code') ?? '');
    const isSame = ['client_id', 'redirect_uri'].every((name) => asked?.get(name) === form.get(name));
    const isProved = proves(form.get('code_verifier'), asked?.get('code_challenge') ?? undefined);
    return form.get('grant_type') === 'authorization_code' && isSame && isProved;
  }

  return {
    'POST /register'({ body }) {
      const { redirect_uris } = JSON.parse(body) as { redirect_uris: string[] };
      if (!redirect_uris.every((url) => url.startsWith('http://127.0.0.1:'))) return refusal('invalid_redirect_uri');
      const client_id = secret('client-');
      clients.set(client_id, redirect_uris);
      return { status: 201, json: { client_id, redirect_uris } };
    },
    'GET /authorize'({ url: { origin, searchParams: query } }) {
      const callback = query.get('redirect_uri') ?? '';
      if (!clients.get(query.get('client_id') ?? '')?.includes(callback)) return refusal('invalid_client');
      if (query.get('resource') !== origin + resourcePath) return refusal('invalid_target');
      const hasProof = isChallenge(query.get('code_challenge')) && query.get('code_challenge_method') === 'S256';
      if (!hasProof || query.get('response_type') !== 'code') return refusal('invalid_request');
      const code = secret('code+/=');
      codes.set(code, query);
      return sendBack(callback, { code, state: query.get('state') ?? '' });
    },
    'POST /token'(visit) {
      const form = formOf(visit);
      if (form.get('resource') !== visit.url.origin + resourcePath) return refusal('invalid_target');
      if (!isGranted(form)) return refusal('invalid_grant');
      const [access_token, refresh_token] = [secret('access-'), secret('refresh-')];
      keys.add(access_token);
      refreshTokens.set(refresh_token, form.get('client_id'));
      return { json: { access_token, refresh_token, token_type: 'Bearer', expires_in: 86_400 } };
    },
    'POST /revoke': (visit) =>
      refreshTokens.delete(formOf(visit).get('token') ?? '') ? {} : refusal('invalid_request'),
  };
}
