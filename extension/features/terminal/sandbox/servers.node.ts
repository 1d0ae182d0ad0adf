const POLL_MS = 400;

/** The ports of every sandboxed server that this machine's loopback reaches. Only these are open to other commands. */
const portsByServer = new Map<object, number[]>();
const listeners = new Set<() => void>();

export function hasServers(): boolean {
  return portsByServer.size > 0;
}

export function serverPorts(): number[] {
  return [...portsByServer.values()].flat();
}

export function onServersChanged(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export interface TrackedServer {
  ports(): Promise<number[]>;
  stop(): Promise<void>;
}

/** Keeps a server's ports up to date, since it may listen at any time. Calls of `find` never overlap. */
export function trackServer(find: () => Promise<number[]>): TrackedServer {
  const key = {};
  let last = Promise.resolve<number[]>([]);
  let timer: NodeJS.Timeout | undefined;
  portsByServer.set(key, []);

  async function refresh() {
    const ports = portsByServer.has(key) ? await find().catch(() => []) : [];
    if (!portsByServer.has(key)) return [];
    portsByServer.set(key, ports);
    for (const listener of listeners) listener();
    clearTimeout(timer);
    timer = setTimeout(queue, ports.length > 0 ? POLL_MS * 3 : POLL_MS).unref();
    return ports;
  }
  const queue = () => (last = last.then(refresh));
  void queue();
  return {
    ports: queue,
    async stop() {
      portsByServer.delete(key);
      clearTimeout(timer);
      for (const listener of listeners) listener();
      await last;
    },
  };
}
