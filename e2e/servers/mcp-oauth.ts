import { createHash, randomUUID } from 'node:crypto';
import type { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { startMcpServer, type LoopbackMcpServer, type McpRequest } from './mcp';

export interface GuardedMcpServer extends LoopbackMcpServer {
  /** The authorization server, on an origin of its own. Its user agrees at once. */
  issuer: LoopbackMcpServer;
  /** Each with its scope. A refresh token works once. */
  accessTokens: Map<string, string>;
  refreshTokens: Map<string, string>;
  /** The scope that a JSON-RPC method needs. */
  needs: Record<string, string>;
}

type Answer = [status: number, body: object, headers?: Record<string, string>];

/** An MCP server behind OAuth, with dynamic registration and PKCE. */
export async function startGuardedMcpServer(setup: (server: McpServer) => unknown): Promise<GuardedMcpServer> {
  const [accessTokens, refreshTokens] = [new Map<string, string>(), new Map<string, string>()];
  const codes = new Map<string, URLSearchParams>();
  const needs: Record<string, string> = {};

  function authorize({ url: { origin, pathname, searchParams }, body }: McpRequest): Answer {
    if (pathname === '/register') return [201, { ...(JSON.parse(body) as object), client_id: randomUUID() }];
    if (pathname === '/token') return grant(new URLSearchParams(body));
    // At the root, since code-server keeps no path of a loopback address that it opens.
    if (pathname === '/') {
      const code = randomUUID();
      codes.set(code, searchParams);
      const back = new URL(searchParams.get('redirect_uri') ?? '');
      back.searchParams.set('code', code);
      back.searchParams.set('state', searchParams.get('state') ?? '');
      return [302, {}, { location: back.href }];
    }
    const endpoints = {
      authorization_endpoint: `${origin}/`,
      token_endpoint: `${origin}/token`,
      registration_endpoint: `${origin}/register`,
    };
    return [200, { issuer: origin, ...endpoints, response_types_supported: ['code'] }];
  }

  function grant(form: URLSearchParams): Answer {
    const [code, refresh] = [form.get('code') ?? '', form.get('refresh_token') ?? ''];
    const asked = codes.get(code);
    const proof = createHash('sha256')
      .update(form.get('code_verifier') ?? '')
      .digest('base64url');
    const isProven = asked?.get('code_challenge') === proof && asked.get('redirect_uri') === form.get('redirect_uri');
    const scope = isProven ? (asked.get('scope') ?? '') : refreshTokens.get(refresh);
    codes.delete(code);
    refreshTokens.delete(refresh);
    if (scope === undefined) return [400, { error: 'invalid_grant' }];
    const tokens = { token_type: 'Bearer', access_token: randomUUID(), refresh_token: randomUUID() };
    accessTokens.set(tokens.access_token, scope);
    refreshTokens.set(tokens.refresh_token, scope);
    return [200, tokens];
  }

  function guard({ url, headers, method = '' }: McpRequest): Answer | undefined {
    if (url.pathname.startsWith('/.well-known/')) {
      return [200, { resource: `${url.origin}/mcp`, authorization_servers: [new URL(issuer.url).origin] }];
    }
    const scope = accessTokens.get(headers.authorization?.replace('Bearer ', '') ?? '');
    if (scope === undefined) return [401, {}, { 'www-authenticate': 'Bearer scope="read"' }];
    if (!needs[method] || scope.split(' ').includes(needs[method])) return undefined;
    return [403, {}, { 'www-authenticate': `Bearer error="insufficient_scope", scope="${needs[method]}"` }];
  }

  const start = (answer: (request: McpRequest) => Answer | undefined) =>
    startMcpServer(setup, {
      intercept(request, response) {
        const [status, body, headers] = answer(request) ?? [];
        if (status)
          response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body));
        return Boolean(status);
      },
    });
  const issuer = await start(authorize);
  const server = await start(guard);
  const close = async () => void (await Promise.all([server.close(), issuer.close()]));
  return { ...server, issuer, accessTokens, refreshTokens, needs, close };
}
