import type { McpServerInfo } from '../../../../shared/mcp';
import { sha256 } from '../../../core/hash';
import { redact } from '../../../core/redact';
import { parseEndpoint } from '../connection/endpoint';
import type { Address } from '../connection/port';
import type { McpHost } from '../host';
import { endpointOf } from './definition';
import type { Entry } from './entries';
import { hasInputs, valueOf } from './inputs';
import { addressOf, type Recipe } from './recipe';
import { namesUsed } from './variables';

export type UsableEntry = Entry & { recipe: Recipe };

/** A server with every variable filled in. */
export interface Target {
  address: Address;
  /** To show. It holds no secret. */
  endpoint: string;
  /** What a saved allowance binds to. */
  source: string;
  /** Values that must stay out of its errors and its log. */
  secrets: string[];
}

/** A shorter value is more likely a word or a number, which hiding would tear out of every message. */
const SHORTEST_SECRET = 8;

export async function resolveTarget(entry: UsableEntry, host: McpHost, isInteractive: boolean): Promise<Target> {
  const { recipe } = entry;
  const inputs = new Map<string, string>();
  for (const input of recipe.inputs) inputs.set(input.id, await valueOf(entry, input, host, isInteractive));
  const address = addressOf(entry, host, inputs);

  const isPlain = address.transport !== 'stdio' && !endpointOf(recipe.address).includes('${');
  const endpoint = redact(endpointOf(isPlain ? address : recipe.address));
  const exact = address.transport === 'stdio' ? JSON.stringify(address) : address.url;
  const source = exact === endpoint ? endpoint : `${endpoint} (${(await sha256(exact)).slice(0, 16)})`;

  const values = [
    ...inputs.values(),
    ...namesUsed(recipe.address, 'environment').map((name) => host.machine?.environment[name] ?? ''),
    ...Object.values(address.transport === 'stdio' ? recipe.fileEnv : address.headers),
  ];
  return { address, endpoint, source, secrets: values.filter((value) => value.length >= SHORTEST_SECRET) };
}

/** What signing out would forget. */
export async function secretsKept(
  entry: Entry,
  target: Target | undefined,
  host: McpHost,
): Promise<McpServerInfo['keeps']> {
  if (target && target.address.transport !== 'stdio') {
    const { Vault } = await import('../connection/vault');
    const isKept = await new Vault(host.secrets, parseEndpoint(target.address.url)).read().then(
      ({ token, tokens, client }) => Boolean(token ?? tokens ?? client?.client_secret),
      // Signing out is the way to be rid of a damaged record.
      () => true,
    );
    if (isKept) return 'credentials';
  }
  return (await hasInputs(entry, host)) ? 'inputs' : undefined;
}
