import type { CommandCardData } from '../../../shared/commands';
import { messageOf } from '../../../shared/errors';
import type { CommandHost } from './command-host';
import type { Launch } from './launch';
import { findSandbox, type Confined } from './sandbox/index.node';

/** A launch, in the sandbox if it has one. Dispose of it once its processes have ended. */
export type Started = Pick<Confined, 'launch' | 'explain' | 'dispose'> & Partial<Confined>;

export interface Wishes {
  network?: boolean;
  outsideSandbox?: boolean;
  /** It listens on ports that this machine should reach. */
  isServer?: boolean;
}

export interface Confinement extends Pick<CommandCardData, 'sandbox' | 'whyUnsandboxed'> {
  confine(launch: Launch): Promise<Started>;
}

export function unconfined(whyUnsandboxed?: string): Confinement {
  return {
    sandbox: 'off',
    whyUnsandboxed,
    confine: async (launch) => ({ launch, explain: () => undefined, dispose: async () => {} }),
  };
}

/** Throws where the user's setting forbids what is left. */
export async function chooseConfinement(host: CommandHost, wishes: Wishes): Promise<Confinement> {
  const { network = false, isServer = false, outsideSandbox } = wishes;
  if (host.sandboxSetting() === 'off') return unconfined('Your settings turn the sandbox off.');
  const found = await findSandbox();
  if (!('missing' in found) && !outsideSandbox) {
    const options = { workspace: host.edits.workspace, network, isServer };
    return { sandbox: network ? 'network' : 'on', confine: (launch) => found.confine(launch, options) };
  }
  const missing = 'missing' in found ? found.missing : undefined;
  if (host.sandboxSetting() !== 'required') return unconfined(missing ?? 'It asks to run outside the sandbox.');
  throw new Error(
    `The setting outrigger.terminal.sandbox lets no command run outside a sandbox. ${missing ?? ''}`.trim(),
  );
}

/** What to say of the protected paths that a command has created so far. Never rejects. */
export async function warningOf(started: Started | undefined): Promise<string | undefined> {
  return started?.review?.().catch((error: unknown) => `What it created could not be checked. ${messageOf(error)}`);
}
