import { endpointOf } from './config/definition';
import { readSetting } from './config/entries';
import { addressOf } from './config/resolve';
import { namesUsed } from './config/variables';
import type { Address } from './connection/port';
import { NO_CONSENTS } from './consents';
import type { McpHost } from './host';
import { standingsOf } from './standing';

/** The user's own servers, for the editor to run itself. One that needs a secret from our storage stays ours alone. */
export async function offeredServers(
  host: Pick<McpHost, 'workspace' | 'machine' | 'setting'>,
  { isWhole }: { isWhole: boolean },
): Promise<{ name: string; address: Address }[]> {
  return standingsOf((await readSetting(host)).entries, NO_CONSENTS).flatMap(({ state, entry }) => {
    if (state !== 'allowed') return [];
    const { address, inputs } = entry.recipe;
    if (inputs.length > 0 || (address.transport !== 'stdio' && address.secretHeader)) return [];
    try {
      const whole = addressOf(entry, host);
      return [{ name: entry.name, address: isWhole ? whole : withoutValues(address, whole) }];
    } catch {
      // The dialog names the cause.
      return [];
    }
  });
}

/** Without headers, and without anything from the environment but a host's name. */
function withoutValues(written: Address, whole: Address): Address {
  if (written.transport === 'stdio') return { ...written, env: {}, cwd: undefined };
  const bare = { ...written, headers: {} };
  const url = new URL(endpointOf(whole));
  return { ...bare, url: namesUsed(bare, 'environment').length > 0 ? url.origin : url.href };
}
