import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import protobuf from 'protobufjs';
import { outline, type ReceivedSpan } from './spans';

const PROTOBUF = 'application/x-protobuf';

const schema = new protobuf.Root();
schema.resolvePath = (_, target) => join(__dirname, target);
schema.loadSync('opentelemetry/proto/collector/trace/v1/trace_service.proto');
const exportRequest = schema.lookupType('ExportTraceServiceRequest');
const exportResponse = schema.lookupType('ExportTraceServiceResponse');

type KeyValues = { key: string; value: Record<string, unknown> }[];
interface WireSpan extends Record<
  'traceId' | 'spanId' | 'name' | 'kind' | 'startTimeUnixNano' | 'endTimeUnixNano',
  string
> {
  parentSpanId?: string;
  attributes: KeyValues;
  status?: { code?: string };
}
interface WireRequest {
  resourceSpans: { resource: { attributes: KeyValues }; scopeSpans: { spans: WireSpan[] }[] }[];
}

/** `silence` never answers. */
type Fault = { status: number; headers?: Record<string, string> } | { rejectedSpans: number } | 'silence' | 'hang-up';

export interface Receiver {
  origin: string;
  requests: { path: string; headers: IncomingHttpHeaders; body: Buffer }[];
  /** Those that it accepted. */
  spans: ReceivedSpan[];
  /** For the next requests, one each. */
  faults: Fault[];
  outline(): string[];
  close(): Promise<void>;
}

/** An OTLP/HTTP trace receiver on loopback, which decodes with the official schema. */
export async function startReceiver(tracesPath: string = '/v1/traces'): Promise<Receiver> {
  const requests: Receiver['requests'] = [];
  const spans: ReceivedSpan[] = [];
  const faults: Fault[] = [];

  function receive({ path, headers, body }: Receiver['requests'][number], response: ServerResponse): unknown {
    if (path !== tracesPath) return response.writeHead(404).end();
    if (headers['content-type'] !== PROTOBUF) return response.writeHead(415).end();
    const fault = faults.shift();
    if (fault === 'silence') return;
    if (fault === 'hang-up') return response.destroy();
    if (fault && 'status' in fault) return response.writeHead(fault.status, fault.headers).end();
    spans.push(...decode(body));
    const reply = exportResponse.encode({ partialSuccess: fault ?? {} }).finish();
    return response.writeHead(200, { 'content-type': PROTOBUF }).end(reply);
  }

  const server = createServer(async (request, response) => {
    const { method, url: path = '', headers } = request;
    response.setHeader('access-control-allow-origin', '*');
    response.setHeader('access-control-allow-headers', headers['access-control-request-headers'] ?? '');
    if (method !== 'POST') return void response.writeHead(method === 'OPTIONS' ? 204 : 405).end();
    try {
      requests.push({ path, headers, body: await buffer(request) });
      receive(requests.at(-1)!, response);
    } catch {
      response.writeHead(400).end();
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests,
    spans,
    faults,
    outline: () => outline(spans),
    async close() {
      server.closeAllConnections();
      await new Promise((resolve) => server.close(resolve));
    },
  };
}

function decode(body: Buffer): ReceivedSpan[] {
  const options = { longs: String, bytes: String, enums: String, arrays: true };
  const { resourceSpans } = exportRequest.toObject(exportRequest.decode(body), options) as WireRequest;
  return resourceSpans.flatMap(({ resource, scopeSpans }) =>
    scopeSpans.flatMap(({ spans }) =>
      spans.map((span) => ({
        traceId: idOf(span.traceId, 16),
        id: idOf(span.spanId, 8),
        parentId: span.parentSpanId ? idOf(span.parentSpanId, 8) : undefined,
        name: span.name,
        start: Number(BigInt(span.startTimeUnixNano) / 1_000_000n),
        end: Number(BigInt(span.endTimeUnixNano) / 1_000_000n),
        isError: span.status?.code === 'STATUS_CODE_ERROR',
        kind: span.kind,
        attributes: valuesOf(span.attributes),
        resource: valuesOf(resource.attributes),
      })),
    ),
  );
}

function idOf(base64: string, bytes: number): string {
  const id = Buffer.from(base64, 'base64');
  if (id.length !== bytes || id.every((byte) => byte === 0)) throw new Error('Invalid id.');
  return id.toString('hex');
}

function valuesOf(pairs: KeyValues): Record<string, unknown> {
  return Object.fromEntries(
    pairs.map(({ key, value }) => [key, 'intValue' in value ? Number(value.intValue) : Object.values(value)[0]]),
  );
}
