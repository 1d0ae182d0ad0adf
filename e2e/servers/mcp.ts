import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { SSEServerTransport } from '@modelcontextprotocol/sdk/server/sse.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';

export interface McpRequest {
  /** The HTTP method. */
  verb: string;
  url: URL;
  headers: IncomingHttpHeaders;
  body: string;
  /** The JSON-RPC method, if it has one. */
  method?: string;
}

export interface McpServerOptions {
  /** Serves only the older transport. */
  sse?: boolean;
  cors?: boolean;
  /** Sees each request first, and returns true if it has answered. */
  intercept?(request: McpRequest, response: ServerResponse): boolean | undefined | Promise<boolean | undefined>;
}

export interface LoopbackMcpServer {
  url: string;
  requests: McpRequest[];
  /** One for each session, oldest first. */
  servers: McpServer[];
  /** As a restart would. */
  forgetSessions(): void;
  cutConnections(): void;
  close(): Promise<void>;
}

const CORS = {
  'access-control-allow-origin': '*',
  'access-control-allow-methods': 'GET, POST, DELETE',
  'access-control-allow-headers': '*, authorization',
  'access-control-expose-headers': 'mcp-session-id, www-authenticate',
};

/** The SDK's server on loopback. `setup` is called for each session. */
export async function startMcpServer(
  setup: (server: McpServer) => unknown,
  { sse = false, cors = true, intercept }: McpServerOptions = {},
): Promise<LoopbackMcpServer> {
  const sessions = new Map<string, StreamableHTTPServerTransport | SSEServerTransport>();
  const requests: McpRequest[] = [];
  const servers: McpServer[] = [];

  async function serve(transport: StreamableHTTPServerTransport | SSEServerTransport): Promise<void> {
    const server = new McpServer({ name: 'loopback', version: '1.0.0' });
    await setup(server);
    servers.push(server);
    await server.connect(transport);
  }

  async function handle(incoming: IncomingMessage, response: ServerResponse): Promise<unknown> {
    const { method: verb = '', headers } = incoming;
    if (cors) response.setHeaders(new Map(Object.entries(CORS)));
    if (verb === 'OPTIONS') return response.writeHead(204).end();
    const url = new URL(incoming.url ?? '', `http://${headers.host}`);
    const body = await text(incoming);
    const message = body.startsWith('{') ? (JSON.parse(body) as { method?: string }) : undefined;
    const request = { verb, url, headers, body, method: message?.method };
    requests.push(request);
    if (await intercept?.(request, response)) return;
    if (url.pathname !== '/mcp') return response.writeHead(404).end('Not found');

    const id = url.searchParams.get('sessionId') ?? headers['mcp-session-id']?.toString();
    const known = sessions.get(id ?? '');
    if (known instanceof SSEServerTransport) return known.handlePostMessage(incoming, response, message);
    if (known) return known.handleRequest(incoming, response, message);
    if (id) return response.writeHead(404).end('Session not found');
    if (sse) {
      if (verb !== 'GET') return response.writeHead(405).end();
      const older = new SSEServerTransport('/mcp', response);
      sessions.set(older.sessionId, older);
      return serve(older);
    }
    const transport: StreamableHTTPServerTransport = new StreamableHTTPServerTransport({
      sessionIdGenerator: randomUUID,
      onsessioninitialized: (session) => void sessions.set(session, transport),
    });
    await serve(transport);
    return transport.handleRequest(incoming, response, message);
  }

  const http = createServer((incoming, response) => void handle(incoming, response).catch(() => response.destroy()));
  await once(http.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(http.address() as AddressInfo).port}/mcp`,
    requests,
    servers,
    forgetSessions: () => sessions.clear(),
    cutConnections: () => http.closeAllConnections(),
    async close() {
      const closed = new Promise((resolve) => http.close(resolve));
      http.closeAllConnections();
      await Promise.all([closed, ...servers.map((server) => server.close())]);
    },
  };
}
