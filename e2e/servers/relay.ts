import { once } from 'node:events';
import { connect, createServer, type AddressInfo, type Socket } from 'node:net';

/** The network between a client and a server on loopback, which a test can break. */
export interface Relay {
  port: number;
  /** How many connections are open, and how many there have been. */
  counts: { open: number; total: number };
  /** Puts another server at this address. */
  leadTo(port: number): void;
  /** Resets every connection. */
  cut(): void;
  /** Open connections stay, and carry nothing more. */
  freeze(): void;
  /** The next connection on which the server's bytes come to match carries none after them. */
  stallAfter(pattern: RegExp): void;
  close(): Promise<void>;
}

export async function startRelay(firstTarget: number): Promise<Relay> {
  let target = firstTarget;
  let stall: RegExp | undefined;
  const pairs = new Map<Socket, Socket>();
  const counts = { open: 0, total: 0 };
  const server = createServer({ noDelay: true }, (near) => {
    const far = connect({ host: '127.0.0.1', port: target, noDelay: true });
    pairs.set(near, far);
    counts.open++;
    counts.total++;
    near.on('error', () => {}).pipe(far);
    far.on('error', () => near.destroy()).pipe(near);
    let carried = '';
    far.on('data', (bytes) => {
      if (!stall?.test((carried += bytes))) return;
      stall = undefined;
      far.unpipe();
    });
    near.on('close', () => {
      far.destroy();
      pairs.delete(near);
      counts.open--;
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    port: (server.address() as AddressInfo).port,
    counts,
    leadTo: (port) => void (target = port),
    cut: () => pairs.forEach((_, near) => near.resetAndDestroy()),
    freeze: () => pairs.forEach((far, near) => [near.unpipe().resume(), far.unpipe().resume()]),
    stallAfter: (pattern) => void (stall = pattern),
    close() {
      for (const near of pairs.keys()) near.destroy();
      return new Promise((resolve) => server.close(() => resolve()));
    },
  };
}
