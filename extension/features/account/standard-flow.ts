import * as z from 'zod';
import { getJson } from '../../providers/http/get-json';
import { originOf, post, requestToken } from '../../providers/oauth';
import type { Connection } from '../../providers/provider';
import { ifOffered, type Flow, type Gateway } from './gateway';

const holding = (value: string) => z.array(z.string()).refine((values) => values.includes(value));

/** RFC 8414, for a server that takes a client which registers itself and has no secret. */
export const serverMetadata = z.object({
  issuer: z.url(),
  authorization_endpoint: z.url(),
  token_endpoint: z.url(),
  registration_endpoint: z.url(),
  revocation_endpoint: z.url().optional(),
  code_challenge_methods_supported: holding('S256'),
  token_endpoint_auth_methods_supported: holding('none'),
});
type Metadata = z.infer<typeof serverMetadata>;

/** RFC 9728. */
const resourceMetadata = z.object({ resource: z.string(), authorization_servers: z.array(z.url()) });

/** Only where the endpoint itself names its authorization server: one that merely shares its host may be for another API. */
export async function findStandardGateway(server: Connection, signal: AbortSignal): Promise<Gateway | undefined> {
  const site = originOf(server);
  const describing = (kind: string, url: string) => `/.well-known/${kind}${new URL(url).pathname.replace(/\/$/, '')}`;
  const resourcePath = describing('oauth-protected-resource', server.endpoint);
  const described = await ifOffered(getJson(site, resourcePath, resourceMetadata, signal));
  const issuer = described?.authorization_servers.find((url) => new URL(url).origin === site.endpoint);
  if (!issuer || described?.resource !== server.endpoint) return undefined;
  const metadata = await ifOffered(
    getJson(site, describing('oauth-authorization-server', issuer), serverMetadata, signal),
  );
  if (metadata?.issuer !== issuer) return undefined;
  return { flow: standardFlow(server, metadata, server.endpoint, (url) => /^https?:/.test(url)) };
}

/** Undefined unless every step stays on the server's own origin, so that no other gets a code or a token. */
export function standardFlow(
  server: Connection,
  metadata: Metadata,
  resource: string,
  accepts: Flow['accepts'],
): Flow | undefined {
  const site = originOf(server);
  const { issuer, authorization_endpoint, token_endpoint, registration_endpoint, revocation_endpoint } = metadata;
  const addresses = [issuer, authorization_endpoint, token_endpoint, registration_endpoint, revocation_endpoint];
  if (addresses.some((url) => url && new URL(url).origin !== site.endpoint)) return undefined;

  return {
    accepts,
    async start({ callbackUrl, state, challenge }, signal) {
      const fields = {
        client_name: 'Outrigger',
        redirect_uris: [callbackUrl],
        grant_types: ['authorization_code', 'refresh_token'],
        response_types: ['code'],
        token_endpoint_auth_method: 'none',
      };
      const registration = { path: pathOf(registration_endpoint), fields, schema: z.object({ client_id: z.string() }) };
      const { client_id } = await post(site, registration, signal);
      const query = {
        response_type: 'code',
        client_id,
        redirect_uri: callbackUrl,
        state,
        resource,
        code_challenge: challenge,
        code_challenge_method: 'S256',
      };
      const url = new URL(authorization_endpoint);
      for (const [name, value] of Object.entries(query)) url.searchParams.set(name, value);
      const revocationPath = revocation_endpoint && pathOf(revocation_endpoint);
      const grant = { clientId: client_id, resource, tokenPath: pathOf(token_endpoint), revocationPath };
      return {
        url: url.href,
        echoesState: true,
        redeem(code, code_verifier) {
          const proof = { grant_type: 'authorization_code', code, code_verifier, redirect_uri: callbackUrl };
          return requestToken(server, grant, proof, signal);
        },
      };
    },
  };
}

function pathOf(address: string): string {
  const { pathname, search } = new URL(address);
  return pathname + search;
}
