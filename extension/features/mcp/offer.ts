import { readSetting } from './config/entries';
import { addressOf } from './config/resolve';
import type { Address } from './connection/port';
import { NO_CONSENTS } from './consents';
import type { McpHost } from './host';
import { standingsOf } from './standing';

/** The user's own servers, for the editor to run itself. One that needs a secret from our storage stays ours alone. */
export async function offeredServers(
  host: Pick<McpHost, 'workspace' | 'machine' | 'setting'>,
): Promise<{ name: string; address: Address }[]> {
  return standingsOf((await readSetting(host)).entries, NO_CONSENTS).flatMap(({ state, entry }) => {
    if (state !== 'allowed') return [];
    const { address, inputs } = entry.recipe;
    if (inputs.length > 0 || (address.transport !== 'stdio' && address.secretHeader)) return [];
    try {
      return [{ name: entry.name, address: addressOf(entry, host) }];
    } catch {
      // The dialog names the cause.
      return [];
    }
  });
}
