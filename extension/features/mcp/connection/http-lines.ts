import { SSEClientTransport, SseError } from '@modelcontextprotocol/sdk/client/sse.js';
import { StreamableHTTPError } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import type { FetchLike } from '@modelcontextprotocol/sdk/shared/transport.js';
import type { ConnectOptions, HttpAddress } from './port';
import { openSession, type Line, type Session } from './session';
import { StreamableWire } from './streamable-wire';

export interface Route {
  endpoint: URL;
  fetch: FetchLike;
  secrets: Set<string>;
}

/** How a server that has only the older transport answers the newer one. */
const OLDER_SERVER = [400, 404, 405];

export async function openOverHttp(
  transport: HttpAddress['transport'],
  route: Route,
  options: ConnectOptions,
): Promise<[Session, Line]> {
  if (transport === 'sse') return openSse(route, options);
  const line: Line = {
    transport: 'http',
    open: () => new StreamableWire(route.endpoint, route.fetch),
    isExpiry,
    ending: () => 'The server stopped answering.',
    secrets: route.secrets,
  };
  try {
    return [await openSession(line, options), line];
  } catch (error) {
    if (!(error instanceof StreamableHTTPError && OLDER_SERVER.includes(error.code ?? 0))) throw error;
    return openSse(route, options).catch((second: unknown) => {
      throw second instanceof SseError ? error : second;
    });
  }
}

/** The protocol says 404. Servers built on the SDK's examples say 400, and name the session. */
function isExpiry(error: unknown): boolean {
  if (!(error instanceof StreamableHTTPError)) return false;
  return error.code === 404 || (error.code === 400 && /no valid session|server not initialized/i.test(error.message));
}

async function openSse({ endpoint, fetch, secrets }: Route, options: ConnectOptions): Promise<[Session, Line]> {
  // An event source passes on only the text of an error.
  let failure: unknown;
  const remembering: FetchLike = (url, init) =>
    fetch(url, init).catch((error: unknown) => {
      throw (failure = error);
    });
  const line: Line = {
    transport: 'sse',
    open() {
      const wire = new SSEClientTransport(endpoint, { fetch: remembering });
      // The session ends with its stream. Left alone, the event source would open another that nobody has initialised.
      wire.onerror = (error) => void (error instanceof SseError && queueMicrotask(() => void wire.close()));
      return wire;
    },
    ending: () => 'The server closed its event stream.',
    secrets,
  };
  try {
    return [await openSession(line, options), line];
  } catch (error) {
    throw failure ?? error;
  }
}
