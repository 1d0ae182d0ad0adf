import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { DROP, type GitHubAnswer } from './route';

export interface Received {
  method: string;
  url: URL;
  headers: IncomingHttpHeaders;
  text: string;
}

export interface Site {
  origin: string;
  close(): Promise<void>;
}

/** One origin on loopback. An answer has the `usual` headers unless it says otherwise. */
export async function serve(
  usual: Record<string, string>,
  answer: (request: Received) => Promise<GitHubAnswer>,
): Promise<Site> {
  // An idle connection stays open, so that no request can race with its end.
  const server = createServer({ keepAliveTimeout: 0 }, async (request, response) => {
    const sent = await text(request).catch(() => undefined);
    if (sent === undefined) return;
    const url = new URL(origin + request.url);
    const { status, headers, body } = await answer({
      method: request.method!,
      url,
      headers: request.headers,
      text: sent,
    });
    if (status === DROP.status) return void request.socket.destroy();
    const isBytes = body instanceof Uint8Array;
    const type = isBytes ? 'text/plain; charset=utf-8' : 'application/json; charset=utf-8';
    for (const [name, value] of Object.entries({ ...usual, 'content-type': type, ...headers })) {
      if (value !== undefined) response.setHeader(name, value);
    }
    response.statusCode = status;
    response.end(isBytes ? body : JSON.stringify(body));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return {
    origin,
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}
