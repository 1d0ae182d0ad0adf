import { createHttpConnector } from './http';
import { openConnection } from './connection';
import type { ConnectOptions, Connector, StdioAddress } from './port';
import type { SignInParts } from './credential';
import type { Line } from './session';

export type OpenStdio = (
  address: StdioAddress,
  options: Pick<ConnectOptions, 'signal' | 'onLog' | 'secrets'>,
) => Promise<Line>;

export interface ConnectorParts extends SignInParts {
  /** Absent on a host that can start no process. */
  openStdio?: OpenStdio;
}

export function createConnector(parts: ConnectorParts): Connector {
  const http = createHttpConnector(parts);
  return {
    async connect(address, options) {
      if (address.transport !== 'stdio') return http.connect(address, options);
      if (!parts.openStdio) {
        throw new Error('VS Code for the Web cannot start a program. Use the server’s HTTP address, or the desktop.');
      }
      return openConnection(await parts.openStdio(address, options), options);
    },
    forgetCredentials: http.forgetCredentials,
  };
}
