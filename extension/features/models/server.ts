import { hasServer, isEmbedded, type ProviderKind } from '../../../shared/models';
import { Failure } from '../../core/failure';
import { isLoopback, normalizeEndpoint } from '../../providers/endpoint';
import type { Connection } from '../../providers/provider';

/** A connection without its key. */
export type Server = Omit<Connection, 'key'>;

const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;
const HEADER_VALUE = /^[\t -~]*$/;

/** Throws an error that names what cannot be used. */
export function serverAt(provider: ProviderKind, baseUrl?: string, headers: Record<string, string> = {}): Server {
  const trimmed = Object.entries(headers).map(([name, value]) => [name.trim(), value.trim()] as const);
  for (const [name, value] of trimmed) {
    if (!HEADER_NAME.test(name)) throw new Error(`"${name}" is not a valid header name.`);
    if (!HEADER_VALUE.test(value))
      throw new Error(`The value of the header "${name}" must be plain ASCII on one line.`);
  }
  return { provider, endpoint: normalizeEndpoint(provider, baseUrl), headers: Object.fromEntries(trimmed) };
}

export function isSameServer(a: Pick<Server, 'provider' | 'endpoint'>, b: Server): boolean {
  return a.provider === b.provider && a.endpoint === b.endpoint;
}

/** Also once its tunnel has gone. */
export function isOverSsh({ endpoint }: Pick<Server, 'endpoint'>): boolean {
  return endpoint.startsWith('ssh:');
}

export function sshHostOf(endpoint: string): string {
  return endpoint.replace(/^ssh:\/\/|\/.*/g, '');
}

export function notConnected(server: Omit<Server, 'headers'>): Failure {
  const host = server.tunnel?.name ?? sshHostOf(server.endpoint);
  return new Failure(`The SSH host ${host} is not connected.`, { detail: 'Send /remote to connect it.' });
}

/** Ollama has no keys of its own. A proxy before it that wants one answers 401, which offers to set it. */
export function needsKey({ provider, endpoint }: Server): boolean {
  return hasServer(provider) && provider !== 'ollama' && !isLoopback(endpoint);
}

/** Its host, and its path where that is not the usual one. */
export function serverName({ provider, endpoint, tunnel }: Omit<Server, 'headers'>): string {
  if (tunnel) return `${tunnel.name} (SSH)`;
  if (isEmbedded(provider)) return 'In this window';
  if (provider === 'vscode-lm') return 'VS Code';
  const { host, pathname } = new URL(endpoint);
  return host + pathname.replace(/\/(v1)?$/, '');
}
