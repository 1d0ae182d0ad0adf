import type { IncomingMessage, ServerResponse } from 'node:http';
import { demand } from './protocols/protocol';
import type { ReceivedRequest, ServerOptions } from './script';

/** Adds the CORS headers. Returns true when that answered the request. */
export function answerCors(request: IncomingMessage, response: ServerResponse, options: ServerOptions): boolean {
  if (request.headers.origin && options.dialects?.includes('no-cors')) {
    response.writeHead(403).end();
    return true;
  }
  response.setHeader('access-control-allow-origin', '*');
  response.setHeader('access-control-expose-headers', '*');
  if (request.method !== 'OPTIONS') return false;
  // Like real servers, it lets none of the SDKs' telemetry headers through.
  const asked = request.headers['access-control-request-headers']?.split(/,\s*/) ?? [];
  const allowed = asked.filter((name) => !name.startsWith('x-stainless'));
  response.setHeader('access-control-allow-headers', allowed.join(', '));
  response.setHeader('access-control-allow-methods', 'GET, POST, DELETE');
  response.writeHead(204).end();
  return true;
}

/** The checks that all protocols share. */
export function admit({ protocol, path, headers, body }: ReceivedRequest, options: ServerOptions): void {
  demand(protocol !== 'unknown', `Unknown request URL: ${path}`, { status: 404 });
  const key = headers.authorization?.replace(/^Bearer /, '') ?? headers['x-api-key'];
  demand(options.key === undefined || key === options.key, `Incorrect API key provided: ${String(key ?? '')}`, {
    status: 401,
    code: 'invalid_api_key',
  });
  if (protocol === 'models') return;
  const model = String(body.model);
  demand(options.models?.includes(model) ?? true, `model '${model}' not found`, {
    status: 404,
    code: 'model_not_found',
  });
  for (const param of options.unsupported ?? []) {
    const value = param.split('.').reduce<unknown>((parent, name) => parent && Reflect.get(parent, name), body);
    demand(value === undefined, `Unsupported parameter: '${param}' is not supported with this model.`, {
      param,
      code: 'unsupported_parameter',
    });
  }
}
