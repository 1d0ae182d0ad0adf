import { ExportResultCode, type ExportResult } from '@opentelemetry/core';
import { ProtobufTraceSerializer } from '@opentelemetry/otlp-transformer';
import type { ReadableSpan, SpanExporter } from '@opentelemetry/sdk-trace';
import { messageOf } from '../../../shared/errors';
import { ATTEMPTS, retryDelay } from '../../core/agent/retry';
import { Failure } from '../../core/failure';
import { faultInResponse } from '../../providers/http/fault';
import { send } from '../../providers/http/transport';
import type { Destination } from './destination';

const ATTEMPT_MS = 10_000;
/** The longest that one batch can take: every attempt, and the longest wait after each. */
export const BATCH_MS: number = ATTEMPTS * (ATTEMPT_MS + 60_000);

const PROTOBUF = 'application/x-protobuf';
/** Those that OTLP allows to be tried again. */
const RETRYABLE = new Set([429, 502, 503, 504]);
const CONFIGURE = 'Run “Outrigger: Configure Telemetry Credentials”.';

export interface ExporterParts {
  destination: Destination;
  credentials(): Promise<Record<string, string> | undefined>;
  /** Once it aborts, nothing more leaves. */
  signal: AbortSignal;
  sleep(milliseconds: number, signal: AbortSignal): Promise<void>;
  report(problem: string): void;
}

/**
 * Posts the SDK's own encoding with `fetch`. The SDK's transports differ by host, fix their headers at the start, and in
 * a browser follow a redirect with them. No word of a reply is shown, since it may quote a credential.
 */
export class OtlpExporter implements SpanExporter {
  /** The spans that it has been handed so far. */
  taken = 0;
  private readonly sending = new Set<Promise<void>>();

  constructor(private readonly parts: ExporterParts) {}

  async export(spans: ReadableSpan[], done: (result: ExportResult) => void): Promise<void> {
    this.taken += spans.length;
    const delivery = this.deliver(spans);
    this.sending.add(delivery);
    try {
      await delivery;
      done({ code: ExportResultCode.SUCCESS });
    } catch (error) {
      if (!this.parts.signal.aborted) this.parts.report(messageOf(error));
      done({ code: ExportResultCode.FAILED });
    }
    this.sending.delete(delivery);
  }

  /** The SDK's own flush does not wait for a batch that it has handed over already. */
  async settled(): Promise<void> {
    await Promise.allSettled(this.sending);
  }

  async shutdown(): Promise<void> {}

  /** Posts a request without spans, once. Rejects as an export would fail. */
  probe(): Promise<void> {
    return this.post(new Uint8Array());
  }

  private async deliver(spans: ReadableSpan[]): Promise<void> {
    const { signal, sleep } = this.parts;
    const body = ProtobufTraceSerializer.serializeRequest(spans) as Uint8Array<ArrayBuffer>;
    for (let attempt = 1; ; attempt++) {
      try {
        return await this.post(body);
      } catch (error) {
        if (signal.aborted || !(error instanceof Failure)) throw error;
        await sleep(retryDelay(error, attempt), signal);
      }
    }
  }

  private async post(body: Uint8Array<ArrayBuffer>): Promise<void> {
    const { kind, url, origin, headers } = this.parts.destination;
    const credentials = await this.parts.credentials();
    if (!credentials && kind === 'langsmith')
      throw new Failure(`No LangSmith API key is stored for ${origin}. ${CONFIGURE}`);
    const deadline = AbortSignal.timeout(ATTEMPT_MS);
    const response = await send(url, {
      method: 'POST',
      headers: { ...headers, ...credentials, 'content-type': PROTOBUF },
      body,
      redirect: 'manual',
      credentials: 'omit',
      signal: AbortSignal.any([this.parts.signal, deadline]),
    }).catch(() => {
      const cause = deadline.aborted
        ? `did not answer within ${ATTEMPT_MS / 1000} seconds.`
        : 'could not be reached. Check its address and the network. In a browser, it must also allow this origin (CORS).';
      throw new Failure(`${origin} ${cause}`, { transient: true });
    });
    const rejected = response.ok ? await rejectedIn(response).catch(() => 0) : 0;
    void response.body?.cancel().catch(() => {});
    if (!response.ok) throw failureOf(response, origin);
    if (rejected > 0) throw new Failure(`${origin} rejected ${rejected} of the spans.`);
  }
}

/** The count comes first in a reply, so its first piece is enough. */
async function rejectedIn({ headers, body }: Response): Promise<number> {
  if (!body || headers.get('content-type') !== PROTOBUF) return 0;
  const reader = body.getReader();
  const { value } = await reader.read().finally(() => reader.releaseLock());
  return Number((value && ProtobufTraceSerializer.deserializeResponse(value).partialSuccess?.rejectedSpans) ?? 0);
}

function failureOf(response: Response, origin: string): Failure {
  const { status, type } = response;
  if (type === 'opaqueredirect' || (status >= 300 && status < 400)) {
    return new Failure(
      `${origin} redirects, which is never followed. Put the final address in outrigger.telemetry.endpoint.`,
    );
  }
  if (status === 401 || status === 403) return new Failure(`${origin} refused the request (${status}). ${CONFIGURE}`);
  const { retryAfterMs } = faultInResponse(response, '');
  return new Failure(`${origin} answered with error ${status}.`, { transient: RETRYABLE.has(status), retryAfterMs });
}
