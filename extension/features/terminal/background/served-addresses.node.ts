import { connect } from 'node:net';
import type { Listener } from './listeners.node';

const CONNECT_MS = 1000;
const MOST_PORTS = 16;

/** The addresses at which one process tree accepts connections. Each is tried until it answers, and then left alone. */
export class ServedAddresses {
  private byPort = new Map<number, string>();

  constructor(private readonly listeners: () => Promise<Listener[]>) {}

  /** URLs, by port. */
  async look(): Promise<Map<number, string>> {
    const listeners = await this.listeners().catch(() => []);
    // Another program can hold the same port on the other IP version, and `localhost` may then lead to either.
    const foreign = new Set(listeners.filter(({ isOwn }) => !isOwn).map(({ port }) => port));
    const own = listeners.filter(({ port }) => !foreign.has(port)).toSorted((a, b) => a.port - b.port);
    const found = new Map<number, string>();
    for (const { hosts, port } of own.slice(0, MOST_PORTS)) {
      const address = found.get(port) ?? this.byPort.get(port) ?? (await firstAccepting(hosts, port));
      if (address) found.set(port, address);
    }
    return (this.byPort = found);
  }
}

async function firstAccepting(hosts: string[], port: number): Promise<string | undefined> {
  for (const host of hosts) {
    if (await accepts(host, port)) return `http://${host.includes(':') ? `[${host}]` : host}:${port}/`;
  }
  return undefined;
}

function accepts(host: string, port: number): Promise<boolean> {
  return new Promise((resolve) => {
    const socket = connect({ host, port, timeout: CONNECT_MS });
    socket.on('connect', () => {
      resolve(true);
      // A server that greets first would see a reset if its greeting were left unread, and some crash on that.
      socket.resume().end();
    });
    socket.on('timeout', () => socket.destroy());
    socket.on('error', () => {}).on('close', () => resolve(false));
  });
}
