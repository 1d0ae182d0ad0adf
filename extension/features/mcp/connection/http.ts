import { Serial } from '../../../core/serial';
import { connectionOver } from './connection';
import type { Credential, SignInParts } from './credential';
import { parseEndpoint } from './endpoint';
import { explain, likelySecrets } from './explain';
import { openOverHttp } from './http-lines';
import { OAuth } from './oauth';
import { NeedsCredential, type Connection, type ConnectOptions, type HttpAddress } from './port';
import { secretHeader } from './secret-header';
import { serverFetch, type Standing } from './server-fetch';
import { Vault } from './vault';

export interface HttpConnector {
  connect(address: HttpAddress, options: ConnectOptions): Promise<Connection>;
  forgetCredentials(address: HttpAddress): Promise<void>;
}

/** Enough for a mistyped token, or for a sign-in and then a wider scope. */
const MAX_ASKS = 2;

export function createHttpConnector(parts: SignInParts): HttpConnector {
  const standings = new Map<string, Standing>();

  function standingOf({ href }: URL): Standing {
    const standing = standings.get(href) ?? { renewals: new Serial() };
    standings.set(href, standing);
    return standing;
  }

  function credentialFor(address: HttpAddress, headers: Headers, endpoint: URL, vault: Vault): Credential | undefined {
    if (address.secretHeader) return secretHeader(address.secretHeader, endpoint, vault, parts);
    return headers.has('authorization') ? undefined : new OAuth(address.oauth ?? {}, endpoint, vault, parts);
  }

  /** The user is asked between attempts, and never during a request, so no timeout runs against them. */
  async function connect(address: HttpAddress, endpoint: URL, secrets: Set<string>, options: ConnectOptions) {
    const headers = headersOf(address);
    const standing = standingOf(endpoint);
    const credential = credentialFor(address, headers, endpoint, new Vault(parts.secrets, endpoint, secrets));
    const route = { endpoint, secrets, fetch: serverFetch(headers, credential, standing) };
    for (let asks = 0; ;) {
      const { challenge } = standing;
      if (options.isInteractive && credential && challenge) {
        standing.challenge = undefined;
        asks++;
        // It may have come from a call on an earlier connection, and have been mended since.
        if (challenge.refused === (await credential.value())) await credential.obtain(challenge, options.signal);
      }
      try {
        return connectionOver(...(await openOverHttp(address.transport, route, options)), options);
      } catch (error) {
        if (!(error instanceof NeedsCredential && options.isInteractive && standing.challenge && asks < MAX_ASKS))
          throw error;
      }
    }
  }

  return {
    async connect(address, options) {
      const endpoint = parseEndpoint(address.url);
      const secrets = new Set([
        ...likelySecrets([...Object.entries(address.headers), ...endpoint.searchParams]),
        ...(options.secrets ?? []),
      ]);
      try {
        return await connect(address, endpoint, secrets, options);
      } catch (error) {
        options.signal.throwIfAborted();
        throw explain(error, secrets);
      }
    },
    async forgetCredentials({ url }) {
      const endpoint = parseEndpoint(url);
      const standing = standingOf(endpoint);
      standing.challenge = undefined;
      // After a refresh that is under way, which would store its tokens again.
      await standing.renewals.run(() => new Vault(parts.secrets, endpoint).clear());
    },
  };
}

/** The platform's own complaint would quote the value. */
function headersOf(address: HttpAddress): Headers {
  const headers = new Headers();
  for (const [name, value] of Object.entries(address.headers)) {
    try {
      headers.set(name, value);
    } catch {
      throw new Error(`The header “${name}” has a character in its name or value that HTTP does not allow.`);
    }
  }
  return headers;
}
