import type { McpServerInfo } from '../../../../shared/mcp';
import { redact } from '../../../core/redact';
import { endpointOf } from './definition';
import type { Recipe } from './recipe';
import { namesUsed } from './variables';

export type Facts = McpServerInfo['facts'];

const listed = (items: string[]) => items.join(', ') || undefined;

/**
 * What a server would be given. Consent needs it whole; of the user's own settings, the names are enough.
 * A stored consent is a digest of these words, so a rewording asks every user again.
 */
export function factsOf(recipe: Recipe, { envFile, isWhole }: { envFile?: string; isWhole: boolean }): Facts {
  const { address, inputs, fileEnv } = recipe;
  const pairs = (values: Record<string, string>, sign: string) =>
    listed(Object.entries(values).map(([name, value]) => (isWhole ? name + sign + JSON.stringify(value) : name)));
  const endpoint = isWhole ? endpointOf(address) : redact(endpointOf(address));
  const taken = {
    'Your variables': listed(namesUsed(address, 'environment')),
    'Asks you for': listed(inputs.map(({ id, description }) => (description ? `${id} (${description})` : id))),
  };
  if (address.transport === 'stdio') {
    const fromFile = envFile && `${envFile}: ${listed(Object.keys(fileEnv)) ?? 'nothing'}`;
    return { Runs: endpoint, In: address.cwd, Sets: pairs(address.env, '='), 'Sets from': fromFile, ...taken };
  }
  const { headers, secretHeader, oauth } = address;
  const token = secretHeader && `Sent from secret storage in ${secretHeader.name}`;
  return { Address: endpoint, Headers: pairs(headers, ': '), Token: token, OAuth: pairs(oauth ?? {}, '='), ...taken };
}
