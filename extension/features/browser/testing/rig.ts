import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { onTestFinished } from 'vitest';
import { toolContext } from '../../../core/workspace/testing/tool-context';
import { Sessions } from '../sessions.node';
import { browserTool } from '../tool.node';
import { hostWith } from './host';

export type Pages = Record<string, string | ((response: ServerResponse) => unknown)>;

/** Serves HTML by path, and counts whatever arrives, even a connection that sends nothing. */
export async function site(pages: Pages = {}, host = '127.0.0.1', wantedPort = 0) {
  const seen = { connections: 0, paths: [] as string[] };
  const server = createServer(({ url = '' }, response) => {
    seen.paths.push(url);
    const page = pages[url];
    if (typeof page === 'function') return page(response);
    const type = url.endsWith('.js') ? 'text/javascript' : 'text/html; charset=utf-8';
    response.writeHead(page !== undefined || url === '/favicon.ico' ? 200 : 404, { 'content-type': type }).end(page);
  }).on('connection', () => seen.connections++);
  await once(server.listen(wantedPort, host), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  const { port } = server.address() as AddressInfo;
  return { server, seen, port, url: `http://${host}:${port}` };
}

/** The tool on a real browser, before a site that counts as the agent's own. */
export async function browserRig(pages: Pages) {
  const served = await site(pages);
  const servedPorts = new Set([served.port]);
  const sessions = new Sessions(hostWith(servedPorts));
  onTestFinished(() => sessions.closeAll(), 60_000);
  const tool = browserTool(sessions);
  const context = toolContext();
  const prepare = (input: object, within = context) => tool.prepare(tool.schema.parse(input), within);
  const call = async (input: object, within = context) => (await prepare(input, within)).run(within);
  const render = (path = '/', more = {}) => call({ action: 'render', url: served.url + path, ...more });
  return { ...served, servedPorts, sessions, tool, context, prepare, call, render };
}

export function refOf(content: string, element: string): string {
  return /\[ref=(\w+)\]/.exec(content.slice(content.indexOf(`- ${element}`)))![1]!;
}

/** The living processes, with their parents and groups. Linux only. */
export function processes(): { id: number; parent: number; group: number }[] {
  return readdirSync('/proc').flatMap((name) => {
    try {
      const [state, parent, group] = readFileSync(`/proc/${name}/stat`, 'utf8').split(') ').at(-1)!.split(' ');
      return state === 'Z' ? [] : { id: Number(name), parent: Number(parent), group: Number(group) };
    } catch {
      return [];
    }
  });
}
