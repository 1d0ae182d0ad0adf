import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import type { FetchLike } from '@modelcontextprotocol/sdk/shared/transport.js';
import {
  CancelledNotificationSchema,
  ErrorCode,
  isJSONRPCRequest,
  type JSONRPCMessage,
  type JSONRPCRequest,
  type RequestId,
} from '@modelcontextprotocol/sdk/types.js';
import { unlessAborted } from '../../../core/abort';
import { Unanswered } from './server-fetch';
import type { Wire } from './session';

export const CUT: string =
  'The connection was cut before the server answered. The request may have run, so it was not sent again.';
/** For the last bytes of a stream to be parsed, or for a goodbye. */
const GRACE_MS = 500;

const hasGivenUp = ({ message }: Error) => message.startsWith('Maximum reconnection attempts');

/**
 * Streamable HTTP, with one of the SDK's transports for each request. A shared one does not say on whose stream a
 * question came, cannot drop a cancelled stream, and leaves a request waiting for ever when its stream is cut.
 */
export class StreamableWire implements Wire {
  onmessage?: Wire['onmessage'];
  onclose?: () => void;
  private readonly main: StreamableHTTPClientTransport;
  private readonly streams = new Map<RequestId, StreamableHTTPClientTransport>();
  private readonly causes = new Map<RequestId, object>();
  private session: string | undefined;
  private closing: Promise<void> | undefined;

  constructor(
    private readonly url: URL,
    private readonly fetch: FetchLike,
  ) {
    this.main = new StreamableHTTPClientTransport(url, { fetch });
    this.main.onmessage = (message) => this.receive(message);
    this.main.onerror = (error) => void (hasGivenUp(error) && this.close());
  }

  start(): Promise<void> {
    return this.main.start();
  }

  setProtocolVersion(version: string): void {
    this.main.setProtocolVersion(version);
    this.session = this.main.sessionId;
  }

  causeOf(request: RequestId): object | undefined {
    const cause = this.causes.get(request);
    this.causes.delete(request);
    return cause;
  }

  async send(message: JSONRPCMessage): Promise<void> {
    if (isJSONRPCRequest(message) && message.method !== 'initialize') return this.request(message);
    try {
      await this.main.send(message);
    } finally {
      const cancelled = CancelledNotificationSchema.safeParse(message).data?.params.requestId;
      if (cancelled !== undefined) this.release(cancelled);
    }
  }

  close(): Promise<void> {
    return (this.closing ??= this.end());
  }

  private async end(): Promise<void> {
    await unlessAborted(this.main.terminateSession(), AbortSignal.timeout(4 * GRACE_MS)).catch(() => {});
    await Promise.all([this.main, ...this.streams.values()].map((each) => each.close()));
    this.streams.clear();
    this.onclose?.();
  }

  private async request(request: JSONRPCRequest): Promise<void> {
    const { id } = request;
    let canResume = false;
    const fail = () => {
      if (this.streams.has(id))
        this.receive({ jsonrpc: '2.0', id, error: { code: ErrorCode.InternalError, message: CUT } });
    };
    const fetch: FetchLike = async (url, init) => {
      const response = await this.fetch(url, init);
      if (init?.method === 'GET' && response.status === 405) fail();
      return response.status === 200
        ? watched(response, () => setTimeout(() => canResume || fail(), GRACE_MS))
        : response;
    };
    const stream = new StreamableHTTPClientTransport(this.url, { fetch, sessionId: this.session });
    if (this.main.protocolVersion) stream.setProtocolVersion(this.main.protocolVersion);
    stream.onerror = (error) => void (hasGivenUp(error) && fail());
    stream.onmessage = (message) => {
      if (isJSONRPCRequest(message) && message.method === 'elicitation/create') {
        this.causes.set(message.id, request.params?.arguments ?? request);
      }
      this.receive(message);
    };
    this.streams.set(id, stream);
    try {
      await stream.start();
      await stream.send(request, { onresumptiontoken: () => (canResume = true) });
    } catch (error) {
      this.release(id);
      if (error instanceof Unanswered && error.stage !== 'connected') void this.close();
      throw error;
    }
  }

  private receive(message: JSONRPCMessage): void {
    if (!('method' in message) && message.id !== undefined) this.release(message.id);
    this.onmessage?.(message);
  }

  /** Not at once, since a stream that ends by itself leaves its socket for the next request. */
  private release(id: RequestId): void {
    const stream = this.streams.get(id);
    if (this.streams.delete(id)) setTimeout(() => void stream?.close(), GRACE_MS);
  }
}

/** `onEnd` is called however the body ends. */
function watched(response: Response, onEnd: () => void): Response {
  if (!response.body) return response;
  const { readable, writable } = new TransformStream<Uint8Array, Uint8Array>();
  response.body.pipeTo(writable).then(onEnd, onEnd);
  return new Response(readable, response);
}
