import { once } from 'node:events';
import { connect, createServer, type AddressInfo, type Socket } from 'node:net';
import { isLoopbackName, type PortRule } from './loopback';

export interface Proxy {
  port: number;
  close(): void;
}

// SOCKS 5, RFC 1928.
const VERSION = 5;
const CONNECT = 1;
const BY_NAME = 3;
const NO_AUTHENTICATION = Uint8Array.of(VERSION, 0);
const REPLIES = { connected: 0, forbidden: 2, refused: 5 };

/**
 * The browser's only way out. It resolves no name, and can connect to nothing but the two loopback addresses, so
 * neither a page nor a fault in the rule can lead it off the machine.
 */
export async function startProxy(allows: PortRule): Promise<Proxy> {
  const sockets = new Set<Socket>();
  const track = (socket: Socket) => {
    sockets.add(socket);
    return socket.on('error', () => socket.destroy()).on('close', () => sockets.delete(socket));
  };
  const dial = async (host: '127.0.0.1' | '::1', port: number) => {
    const socket = track(connect({ host, port, noDelay: true }));
    await once(socket, 'connect');
    return socket;
  };

  async function serve(client: Socket): Promise<void> {
    const { host, port } = await readRequest(client);
    if (!isLoopbackName(host) || !allows(port)) return void client.end(reply('forbidden'));
    // Every name means the same server. If a page could pick the family, it could reach another with the same port.
    const target = await dial('127.0.0.1', port)
      .catch(() => dial('::1', port))
      .catch(() => undefined);
    if (!target) return void client.end(reply('refused'));
    if (client.destroyed) return void target.destroy();
    client.write(reply('connected'));
    client.on('close', () => target.destroy()).pipe(target);
    target.on('error', () => client.destroy()).pipe(client);
  }

  const server = createServer({ noDelay: true }, (client) => void serve(track(client)).catch(() => client.destroy()));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    port: (server.address() as AddressInfo).port,
    close() {
      server.close();
      for (const socket of sockets) socket.destroy();
    },
  };
}

/** Chromium gives every host as a name, even an address. */
async function readRequest(client: Socket): Promise<{ host: string; port: number }> {
  const [version, methodCount = 0] = await read(client, 2);
  if (version !== VERSION) throw new Error('Not SOCKS 5.');
  await read(client, methodCount);
  client.write(NO_AUTHENTICATION);
  const [, command, , addressKind, length = 0] = await read(client, 5);
  if (command !== CONNECT || addressKind !== BY_NAME) throw new Error('Not a connection by name.');
  const address = await read(client, length + 2);
  return { host: address.toString('latin1', 0, length), port: address.readUInt16BE(length) };
}

async function read(socket: Socket, length: number): Promise<Buffer> {
  let bytes = Buffer.alloc(0);
  while (bytes.length < length) {
    // One at a time: a socket that holds too few bytes would be `readable` again at once, for ever.
    const byte: Buffer | null = socket.read(1);
    if (byte) bytes = Buffer.concat([bytes, byte]);
    else await once(socket, 'readable');
  }
  return bytes;
}

function reply(kind: keyof typeof REPLIES): Uint8Array {
  return Uint8Array.of(VERSION, REPLIES[kind], 0, 1, 0, 0, 0, 0, 0, 0);
}
