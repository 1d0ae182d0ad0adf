import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname, join } from 'node:path';
import { json } from 'node:stream/consumers';
import { pageHtml } from '../../extension/vscode/page';

const TYPES: Record<string, string> = {
  '.js': 'text/javascript',
  '.mjs': 'text/javascript',
  '.wasm': 'application/wasm',
  '.css': 'text/css',
  '.html': 'text/html',
};

export interface Site {
  url: string;
  /** Sends a message to the page. */
  post(message: unknown): void;
  bytesPosted(): number;
  close(): Promise<void>;
}

/** Serves the bundles in `folder` on loopback, in the webview's own page, and carries its messages. */
export async function serveSite(folder: string, receive: (message: unknown) => void): Promise<Site> {
  let channel: ServerResponse | undefined;
  let bytesPosted = 0;

  async function answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { pathname } = new URL(request.url ?? '', url);
    if (pathname === '/') return void response.setHeader('content-type', 'text/html').end(pageAt(url));
    if (request.method === 'POST') {
      receive(await json(request));
      return void response.end();
    }
    if (pathname === '/messages') {
      channel = response.setHeader('content-type', 'text/event-stream');
      return channel.flushHeaders();
    }
    const file = pathname.startsWith('/ui/') ? join(folder, pathname.slice('/ui/'.length)) : join(__dirname, pathname);
    const content = await readFile(file);
    response.setHeader('content-type', TYPES[extname(file)] ?? 'application/octet-stream').end(content);
  }

  const server = createServer((request, response) => {
    answer(request, response).catch(() => response.writeHead(404).end());
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return {
    url,
    post(message) {
      const text = JSON.stringify(message);
      bytesPosted += Buffer.byteLength(text);
      channel?.write(`data: ${text}\n\n`);
    },
    bytesPosted: () => bytesPosted,
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}

/** The product's page, with what VS Code adds to a webview. */
function pageAt(origin: string): string {
  const webview = { cspSource: origin, asWebviewUri: () => `${origin}/ui` };
  return pageHtml(webview as never, undefined as never, 'enter')
    .replace('<title>', '<link rel="stylesheet" href="/dark-modern.css" /><script src="/bridge.js"></script><title>')
    .replace('<body', '<body class="vscode-dark" data-vscode-theme-kind="vscode-dark"');
}
