import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Callback } from '../../core/sign-in-browser';

/** For a server that refuses the editor's own URL scheme. It listens only while one sign-in waits. */
export async function listenOnLoopback(path: string): Promise<Callback> {
  const server = createServer();
  const visited = new Promise<URLSearchParams>((resolve) => {
    server.on('request', ({ method, url = '' }, response) => {
      const isExpected = method === 'GET' && url.startsWith(`${path}?`);
      response.writeHead(isExpected ? 200 : 404, { 'content-type': 'text/plain', connection: 'close' });
      response.end(isExpected ? 'You can close this page and go back to VS Code.' : 'Not found.');
      if (isExpected) resolve(new URLSearchParams(url.slice(path.length)));
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  return { url: `http://127.0.0.1:${port}${path}`, visited, close: () => void server.close() };
}
