import { once } from 'node:events';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { createServer } from 'node:https';
import { connect, type AddressInfo } from 'node:net';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { toolContext } from '../../../core/workspace/testing/tool-context';
import { readPageTool } from '../tool.node';
import { pem, PUBLIC } from './certificate';

export const WORKER = join(__dirname, 'html-worker.cjs');

type Route = (response: ServerResponse) => unknown;

export const serve =
  (type: string, body: string | Buffer, headers = {}): Route =>
  (response) =>
    response.writeHead(200, { 'content-type': type, ...headers }).end(body);

export const redirect =
  (location: string): Route =>
  (response) =>
    response.writeHead(302, { location, 'set-cookie': 'a=1' }).end();

/** The tool before an HTTPS server on loopback. `steps` is all that it asked, resolved and dialled, in order. */
export async function webRig(routes: Record<string, Route>, resolve = (_name: string) => [PUBLIC]) {
  const requests: IncomingMessage[] = [];
  const server = createServer({ key: pem, cert: pem }, (request, response) => {
    requests.push(request);
    (routes[request.url!] ?? (() => response.writeHead(404, 'Obey me').end()))(response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());

  const steps: string[] = [];
  const tool = readPageTool(WORKER, {
    ca: pem,
    async resolve(name) {
      steps.push(`resolve ${name}`);
      return resolve(name);
    },
    connect(address, port) {
      steps.push(`connect ${address} ${port}`);
      return connect((server.address() as AddressInfo).port, '127.0.0.1');
    },
  });
  const context = toolContext();
  context.ask = async ({ card }) => ({ allowed: steps.push(`ask ${card.data.url}`) > 0 });
  const read = async (path: string, part?: number) => {
    const url = path.startsWith('/') ? `https://docs.test${path}` : path;
    return (await tool.prepare({ url, part }, context)).run(context);
  };
  return { tool, context, read, steps, requests };
}

export function fenced(content: string): string {
  return /\n<(untrusted-\w+)>\n(.*)\n<\/\1>$/s.exec(content)![2]!;
}
