import { once } from 'node:events';
import { connect, createServer, type Server, type Socket } from 'node:net';
import { onServersChanged, serverPorts } from './servers.node';

const LOOPBACKS = ['127.0.0.1', '::1'];
const MAX_GREETING_BYTES = 32;
const MAX_PORTS = 32;
const MAX_CONNECTIONS = 512;

/**
 * The host's end of the relay of a sandbox that has no network. It listens on a socket that the sandbox cannot replace,
 * and opens nothing that the sandbox names, except the port of a tracked server.
 */
export class Bridge {
  /** Ports that the command listens on, and that another program holds on this machine. */
  taken: number[] = [];
  private readonly server = createServer({ allowHalfOpen: true }, (socket) => this.greet(this.keep(socket)));
  private readonly sockets = new Set<Socket>();
  private readonly published = new Map<number, Server[]>();
  private readonly waiting = new Map<string, Socket>();
  private readonly stopWatching = onServersChanged(() => this.offerServers());
  /** Other servers' ports, on which the relay listens. */
  private offered: number[] = [];
  /** The relay may still hold a port for a moment after it was told to close it. */
  private withdrawn: number[] = [];
  private control: Socket | undefined;
  private lastId = 0;

  async listen(path: string): Promise<void> {
    this.server.maxConnections = MAX_CONNECTIONS;
    await once(this.server.listen(path).unref(), 'listening');
    this.server.on('error', () => {});
  }

  /** Makes this machine's loopback lead to the command at these ports and no others. Returns those where it does. */
  async publish(listening: number[]): Promise<number[]> {
    const others = [...this.offered, ...this.withdrawn.splice(0)];
    const own = this.control ? listening.filter((port) => !others.includes(port)).slice(0, MAX_PORTS) : [];
    for (const [port, servers] of this.published) {
      if (own.includes(port)) continue;
      for (const server of servers) server.close();
      this.published.delete(port);
    }
    for (const port of own) if (!this.published.has(port)) await this.forward(port);
    this.taken = own.filter((port) => !this.published.has(port));
    return [...this.published.keys()];
  }

  close(): void {
    this.stopWatching();
    for (const server of [this.server, ...[...this.published.values()].flat()]) server.close();
    for (const socket of this.sockets) socket.destroy();
  }

  private async forward(port: number): Promise<void> {
    const servers: Server[] = [];
    for (const host of LOOPBACKS) {
      const server = createServer({ allowHalfOpen: true, noDelay: true }, (socket) =>
        this.announce(port, this.keep(socket)),
      );
      try {
        await once(server.listen(port, host).unref(), 'listening');
        servers.push(server.on('error', () => {}));
      } catch (error) {
        // A machine may lack IPv6. But if another program has the port there, `localhost` may lead to it.
        if (servers.length > 0 && (error as NodeJS.ErrnoException).code !== 'EADDRINUSE') break;
        for (const opened of servers) opened.close();
        return;
      }
    }
    this.published.set(port, servers);
  }

  private announce(port: number, socket: Socket): void {
    if (!this.control) return void socket.destroy();
    const id = String(++this.lastId);
    this.waiting.set(
      id,
      socket.once('close', () => this.waiting.delete(id)),
    );
    this.control.write(`connect ${port} ${id}\n`);
  }

  private offerServers(): void {
    if (!this.control) return;
    const wanted = serverPorts().filter((port) => !this.published.has(port) && !this.taken.includes(port));
    for (const port of wanted) if (!this.offered.includes(port)) this.control.write(`open ${port}\n`);
    for (const port of this.offered.filter((each) => !wanted.includes(each))) {
      this.control.write(`close ${port}\n`);
      this.withdrawn.push(port);
    }
    this.offered = wanted;
  }

  private greet(socket: Socket, start = Buffer.alloc(0)): void {
    socket.once('readable', () => {
      const chunk = socket.read() as Buffer | null;
      const bytes = Buffer.concat([start, chunk ?? Buffer.alloc(0)]);
      const end = bytes.subarray(0, MAX_GREETING_BYTES).indexOf('\n');
      if (end < 0) return chunk && bytes.length < MAX_GREETING_BYTES ? this.greet(socket, bytes) : socket.destroy();
      socket.unshift(bytes.subarray(end + 1));
      const [request = '', argument = ''] = bytes.toString('latin1', 0, end).split(' ');
      this.serve(socket, request, argument);
    });
  }

  private serve(socket: Socket, request: string, argument: string): void {
    const client = this.waiting.get(argument);
    if (request === 'control' && !this.control) {
      this.control = socket.once('end', () => socket.destroy()).once('close', () => (this.control = undefined));
      this.offerServers();
      socket.resume().write('ready\n');
    } else if (request === 'accept' && client) {
      this.waiting.delete(argument);
      splice(client, socket);
    } else if (request === 'reach' && serverPorts().includes(Number(argument))) {
      const options = { port: Number(argument), host: 'localhost', autoSelectFamily: true, allowHalfOpen: true };
      splice(socket, this.keep(connect(options)));
    } else {
      if (request === 'refuse') client?.destroy();
      socket.destroy();
    }
  }

  private keep(socket: Socket): Socket {
    this.sockets.add(socket);
    return socket.on('error', () => {}).once('close', () => this.sockets.delete(socket));
  }
}

function splice(a: Socket, b: Socket): void {
  a.on('error', () => b.destroy()).pipe(b);
  b.on('error', () => a.destroy()).pipe(a);
}
