import type { CommandCardData } from '../../../shared/commands';
import type { CommandHost } from './command-host';
import type { Launch } from './launch';

/** A launch, in the sandbox if it has one. Dispose of it once its processes have ended. */
export interface Started {
  launch: Launch;
  /** What the sandbox seems to have blocked in a failed command. */
  explain(output: string): string | undefined;
  /** Those that it listens on, and that this machine's loopback reaches. Absent outside a sandbox. */
  ports?(): Promise<number[]>;
  dispose(): Promise<void>;
}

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
export async function chooseConfinement(host: CommandHost, _wishes: Wishes): Promise<Confinement> {
  if (host.sandboxSetting() === 'required') throw new Error('The user requires a sandbox, and there is none.');
  return unconfined('There is no sandbox.');
}
