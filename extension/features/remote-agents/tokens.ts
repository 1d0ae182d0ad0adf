import { Failure } from '../../core/failure';
import type { AgentConfig } from './config';
import type { AgentHost } from './ports';

/** By origin, so an agent whose address is changed does not take its token along. */
export function tokenKey({ origin }: AgentConfig): string {
  return `a2a-token-v1:${origin}`;
}

export async function tokenOf(host: AgentHost, agent: AgentConfig): Promise<string | undefined> {
  return agent.useSecretAuthToken === false ? undefined : host.secrets.get(tokenKey(agent));
}

export function authHeader({ authHeaderName, authScheme }: AgentConfig, token: string): [string, string] {
  const scheme = authScheme ?? (authHeaderName.toLowerCase() === 'authorization' ? 'Bearer' : '');
  return [authHeaderName, `${scheme} ${token}`.trim()];
}

/** False when the user gives none. */
export async function askForToken(
  host: AgentHost,
  agent: AgentConfig,
  { wasRefused, signal }: { wasRefused?: boolean; signal?: AbortSignal } = {},
): Promise<boolean> {
  const wanted = wasRefused ? 'refused the request. Enter a new token' : 'needs a token. Enter it';
  const typed = await host.askForToken(`${agent.label} ${wanted} for ${agent.origin}.`, signal);
  signal?.throwIfAborted();
  const token = typed
    ?.replace(/\p{Cf}/gu, '')
    .trim()
    .replace(/^Bearer\s+/i, '');
  if (!token) return false;
  if (/[^ -~]/.test(token)) throw new Failure('The token holds a character that no header can carry. Copy it again.');
  await host.secrets.store(tokenKey(agent), token);
  return true;
}
