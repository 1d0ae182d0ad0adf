import { lookup } from 'node:dns/promises';
import { once } from 'node:events';
import { ClientRequest, type IncomingMessage } from 'node:http';
import { connect, type Socket } from 'node:net';
import { connect as secure } from 'node:tls';
import { messageOf } from '../../../shared/errors';
import { unlessAborted } from '../../core/abort';
import { oneLine } from '../../core/text';
import { isPublicAddress, literalAddress } from './addresses';

export interface Network {
  resolve(name: string): Promise<string[]>;
  connect(address: string, port: number): Socket;
  /** In place of the usual certificate authorities. */
  ca?: string;
}

export const internet: Network = {
  resolve: async (name) => (await lookup(name, { all: true })).map(({ address }) => address),
  connect: (host, port) => connect({ host, port }),
};

const CONNECT_MS = 8000;

const HEADERS = {
  accept: 'text/markdown, text/html;q=0.9, */*;q=0.5',
  'accept-encoding': 'gzip, deflate, br',
  'user-agent': 'Outrigger',
};

/**
 * One GET, to an address that was checked. VS Code replaces `fetch` and `https.request` with ones that may pick their
 * own agent or proxy, and so resolve the name again. A request on a socket of our own cannot be diverted.
 */
export async function requestPinned(url: URL, network: Network, signal: AbortSignal): Promise<IncomingMessage> {
  const addresses = await publicAddressesOf(url, network, signal);
  const socket = await connectToAny(addresses, url, network, signal);
  const servername = literalAddress(url) ? undefined : url.hostname;
  const host = literalAddress(url) ?? url.hostname;
  const request = new ClientRequest({
    path: url.pathname + url.search,
    headers: { host: url.host, ...HEADERS },
    // Said outright, because an environment variable can change the default.
    createConnection: () => secure({ socket, host, servername, ca: network.ca, rejectUnauthorized: true }),
    signal,
  });
  // An error after the response has come also reaches whoever reads its body.
  request.on('error', () => {}).on('close', () => socket.destroy());
  try {
    return (await once(request.end(), 'response'))[0] as IncomingMessage;
  } catch (error) {
    signal.throwIfAborted();
    throw new Error(`${url.host} gave no answer: ${oneLine(messageOf(error), 200)}`, { cause: error });
  }
}

async function publicAddressesOf(url: URL, network: Network, signal: AbortSignal): Promise<string[]> {
  signal.throwIfAborted();
  const literal = literalAddress(url);
  const resolving = literal ? Promise.resolve([literal]) : network.resolve(url.hostname).catch(() => []);
  const addresses = await unlessAborted(resolving, signal);
  if (addresses.length === 0) throw new Error(`The name ${url.hostname} could not be resolved.`);
  if (!addresses.every(isPublicAddress)) {
    throw new Error(`${url.hostname} leads to an address that is not public. Only public pages can be read.`);
  }
  return addresses;
}

async function connectToAny(addresses: string[], url: URL, network: Network, signal: AbortSignal): Promise<Socket> {
  // One of each family: many networks lack a route for one of them.
  const candidates = [false, true].flatMap((isV6) => addresses.find((each) => each.includes(':') === isV6) ?? []);
  let failure = '';
  for (const address of candidates) {
    const socket = network.connect(address, Number(url.port || 443));
    socket.on('error', () => {}).setTimeout(CONNECT_MS, () => socket.destroy(new Error('It took too long')));
    try {
      await once(socket, 'connect', { signal });
      return socket.setTimeout(0);
    } catch (error) {
      socket.destroy();
      signal.throwIfAborted();
      failure ||= messageOf(error);
    }
  }
  throw new Error(`${url.host} could not be reached: ${failure}. Pages are read directly, never through a proxy.`);
}
