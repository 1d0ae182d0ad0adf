import { endpointOf, isSwitchedOff, parseDefinition } from './config/definition';
import { addressOf, nameInSetting, recipeOf } from './config/recipe';
import { namesUsed } from './config/variables';
import type { Address } from './connection/port';
import type { McpHost } from './host';

/** The user's own servers, for the editor to run itself. One that needs a secret from our storage stays ours alone. */
export async function offeredServers(
  host: Pick<McpHost, 'workspace' | 'machine' | 'setting'>,
  { isWhole }: { isWhole: boolean },
): Promise<{ name: string; address: Address }[]> {
  const list = host.setting();
  const around = { ...host, folder: host.workspace.folders()[0] };
  const taken = new Set<string>();
  const offered: { name: string; address: Address }[] = [];
  for (const value of Array.isArray(list) ? list : []) {
    const name = nameInSetting(value);
    if (!name || taken.has(name) || isSwitchedOff(value)) continue;
    try {
      const recipe = await recipeOf(parseDefinition(value), around, []);
      taken.add(name);
      const { address, inputs } = recipe;
      if (inputs.length > 0 || (address.transport !== 'stdio' && address.secretHeader)) continue;
      const whole = addressOf({ recipe }, host);
      offered.push({ name, address: isWhole ? whole : withoutValues(address, whole) });
    } catch {
      // The dialog names the cause.
    }
  }
  return offered;
}

/** Without headers, and without anything from the environment but a host's name. */
function withoutValues(written: Address, whole: Address): Address {
  if (written.transport === 'stdio') return { ...written, env: {}, cwd: undefined };
  const bare = { ...written, headers: {} };
  const url = new URL(endpointOf(whole));
  return { ...bare, url: namesUsed(bare, 'environment').length > 0 ? url.origin : url.href };
}
