import { onTestFinished, vi, type Mock } from 'vitest';
import { startMcpServer, type LoopbackMcpServer } from '../../../../../e2e/servers/mcp';
import { listenOnLoopback } from '../../../account/loopback-callback.node';
import { createConnector, type ConnectorParts } from '../connector';
import type { Address, Connection, ConnectOptions, Connector, HttpAddress } from '../port';
import { openStdio } from '../stdio.node';

export interface Rig {
  connector: Connector;
  stored: Map<string, string>;
  askSecret: Mock<ConnectorParts['askSecret']>;
  /** The browser, whose user agrees to everything. */
  visit: Mock<(url: string) => Promise<boolean>>;
  log: string[];
  changed: string[];
  lost: string[];
  /** The caller closes it. */
  open(address: Address, options?: Partial<ConnectOptions>): Promise<Connection>;
  /** Closed with the test. */
  connect(address: Address, options?: Partial<ConnectOptions>): Promise<Connection>;
}

export const signal: AbortSignal = new AbortController().signal;

export function createRig(stored: Map<string, string> = new Map()): Rig {
  const askSecret = vi.fn<ConnectorParts['askSecret']>(async () => undefined);
  const visit = vi.fn(async (url: string) => Boolean(await (await fetch(url)).text()));
  const connector = createConnector({
    secrets: {
      get: async (name) => stored.get(name),
      store: async (name, value) => void stored.set(name, value),
      delete: async (name) => void stored.delete(name),
    },
    askSecret,
    loadBrowser: async () => ({ open: visit, callbacks: [listenOnLoopback] }),
    openStdio,
  });
  const [log, changed, lost]: [string[], string[], string[]] = [[], [], []];
  const open: Rig['open'] = (address, options) =>
    connector.connect(address, {
      signal,
      isInteractive: false,
      onListChanged: (list) => changed.push(list),
      onLog: (text) => log.push(text),
      onLost: (cause) => lost.push(cause),
      ...options,
    });
  const connect: Rig['connect'] = async (address, options) => {
    const connection = await open(address, options);
    onTestFinished(() => connection.close());
    return connection;
  };
  return { connector, stored, askSecret, visit, log, changed, lost, open, connect };
}

/** A server that is closed with the test. */
export async function serve(...setup: Parameters<typeof startMcpServer>): Promise<LoopbackMcpServer> {
  const server = await startMcpServer(...setup);
  onTestFinished(() => server.close());
  return server;
}

export function at({ url }: { url: string }, more: Partial<HttpAddress> = {}): HttpAddress {
  return { transport: 'http', url, headers: {}, ...more };
}

export function says(text: string): { content: [{ type: 'text'; text: string }] } {
  return { content: [{ type: 'text', text }] };
}
