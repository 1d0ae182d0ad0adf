import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { ClientRequest, createServer, type IncomingMessage, type RequestOptions, type ServerResponse } from 'node:http';
import type { AddressInfo, Socket } from 'node:net';
import { pipeline } from 'node:stream';
import { text as readText } from 'node:stream/consumers';
import type { HostProfile } from '../../../shared/contract/remote';
import { messageOf } from '../../../shared/errors';
import { unlessAborted } from '../../core/abort';
import { objectIn } from '../../core/json';
import type { Link } from './link.node';

const CHECK_SECONDS = 15;

export interface Tunnel {
  /** Its path is a secret, without which the port answers nobody. */
  address: string;
  /** Where requests go from now on. Those that are under way are cut. */
  leadTo(link: Link | undefined): void;
  close(): void;
}

/**
 * A plain forwarded port would hand the host's Ollama to every user and web page on this machine, so this one reads
 * each request. It outlives its links: a turn keeps the address, and no other program must come to own that port.
 */
export async function openTunnel(profile: HostProfile): Promise<Tunnel> {
  const prefix = `/${randomBytes(32).toString('hex')}`;
  const underWay = new Set<ServerResponse>();
  const gone = `The SSH connection to ${profile.id} has ended. Send /remote to connect again.`;
  let link: Link | undefined;

  async function forward(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const { method, url = '', headers } = incoming;
    if (!url.startsWith(`${prefix}/`) || headers.origin !== undefined) return fail(response, 403, 'Forbidden.');
    if (!link) return fail(response, 410, gone);
    underWay.add(response);
    const closed = new Promise((resolve) => response.once('close', resolve)).then(() => underWay.delete(response));
    const request = await requestOver(link, profile, { method, path: url.slice(prefix.length), headers });
    // Ollama stops working on a reply when its connection closes.
    void closed.then(() => request.destroy());
    request.on('error', (error) => fail(response, 502, messageOf(error)));
    request.on('response', (answer) => {
      if (response.writableEnded) return;
      response.writeHead(answer.statusCode ?? 502, { 'content-type': answer.headers['content-type'] ?? 'text/plain' });
      response.flushHeaders();
      pipeline(answer, response, () => {});
    });
    incoming.pipe(request);
  }

  // No limit on a request's time: a large one may crawl over a slow link.
  const server = createServer({ noDelay: true, requestTimeout: 0 }, (incoming, response) => {
    forward(incoming, response).catch((error: unknown) => fail(response, 502, messageOf(error)));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    address: `http://127.0.0.1:${(server.address() as AddressInfo).port}${prefix}`,
    leadTo(next) {
      link = next;
      for (const response of underWay) fail(response, 410, gone);
    },
    close: () => server.close().closeAllConnections(),
  };
}

/** Throws unless it is Ollama that answers at the far end. */
export async function checkOllama(link: Link, profile: HostProfile): Promise<void> {
  const place = `127.0.0.1:${profile.ollamaPort} on ${profile.id}`;
  const notOllama = new Error(`What listens at ${place} does not answer as Ollama. Correct the Ollama port.`);

  async function listModels(): Promise<void> {
    const request = await requestOver(link, profile, { path: '/api/tags' });
    const answer = new Promise<IncomingMessage>((resolve, reject) =>
      request.on('error', reject).on('response', resolve),
    );
    request.end();
    const body = await answer.then(readText).catch(() => '');
    if (!('models' in objectIn(body))) throw notOllama;
  }

  const deadline = AbortSignal.timeout(CHECK_SECONDS * 1000);
  await unlessAborted(listModels(), deadline).catch((error: unknown) => {
    throw deadline.aborted ? new Error(`${place} did not answer in ${CHECK_SECONDS} seconds.`) : error;
  });
}

async function requestOver(link: Link, { ollamaPort }: HostProfile, options: RequestOptions): Promise<ClientRequest> {
  const channel = await link.dial();
  const headers = { ...options.headers, host: `127.0.0.1:${ollamaPort}`, connection: 'close' };
  // Not `http.request`: VS Code patches it to add an agent, which would connect from this machine instead.
  const request = new ClientRequest({ ...options, headers, createConnection: () => channel as unknown as Socket });
  return request.on('close', () => channel.close());
}

/** In the shape of Ollama's own errors. A reply that has begun is cut, so that it cannot pass for a whole one. */
function fail(response: ServerResponse, status: number, error: string): void {
  if (response.writableEnded) return;
  if (response.headersSent) return void response.destroy();
  response.writeHead(status, { 'content-type': 'application/json', connection: 'close' });
  response.end(JSON.stringify({ error }));
}
