import type { HostProfile } from '../../../shared/contract/remote';
import { parseJson } from '../../core/json';
import type { Secrets } from '../../core/stored-secrets';
import type { Memory } from './ports';
import { addressOf } from './profiles';

const PIN_FORMAT = 'ssh-host-key-v1';
const PASSWORD_FORMAT = 'ssh-password-v1';
const PASSPHRASE_FORMAT = 'ssh-passphrase-v1';

/** Pinned host keys, by host and port, and secrets, by user, host and port. A profile's name plays no part. */
export class Keyring {
  constructor(
    private readonly memory: Memory,
    private readonly secrets: Secrets,
  ) {}

  /** A damaged pin matches no key, so it cannot pass for a host that was never seen. */
  pinOf(profile: HostProfile): string | undefined {
    const pin = this.memory.get(pinName(profile));
    return pin === undefined || typeof pin === 'string' ? pin : 'unreadable';
  }

  async pin(profile: HostProfile, hostKey: string): Promise<void> {
    await this.memory.update(pinName(profile), hostKey);
  }

  /** The passwords go too: they were given to the machine that had this key. */
  async forgetPin(profile: HostProfile): Promise<void> {
    for (const name of await this.secrets.keys()) {
      const parts = parseJson(name);
      const isFor = Array.isArray(parts) && parts[0] === PASSWORD_FORMAT && parts[1] === addressOf(profile);
      if (isFor) await this.secrets.delete(name);
    }
    await this.memory.update(pinName(profile), undefined);
  }

  /** The password, or the key file's passphrase. */
  async secretOf(profile: HostProfile): Promise<string | undefined> {
    return this.secrets.get(secretName(profile));
  }

  async storeSecret(profile: HostProfile, secret: string): Promise<void> {
    await this.secrets.store(secretName(profile), secret);
  }

  /** Unless one of `others` signs in with it. */
  async forgetSecret(profile: HostProfile, others: HostProfile[] = []): Promise<void> {
    const name = secretName(profile);
    if (!others.some((other) => other.auth === profile.auth && secretName(other) === name)) {
      await this.secrets.delete(name);
    }
  }
}

function pinName(profile: HostProfile): string {
  return `${PIN_FORMAT}:${addressOf(profile)}`;
}

/** Two formats, so that a passphrase is never sent as a password. */
function secretName(profile: HostProfile): string {
  const { auth, username, keyFile } = profile;
  const account = [addressOf(profile), username];
  return JSON.stringify(auth === 'password' ? [PASSWORD_FORMAT, ...account] : [PASSPHRASE_FORMAT, ...account, keyFile]);
}
