import { createHash } from 'node:crypto';
import type { Algorithms, ServerHostKeyAlgorithm } from 'ssh2';

const ALGORITHMS_BY_TYPE = new Map<string, ServerHostKeyAlgorithm[]>([
  ['ssh-ed25519', ['ssh-ed25519']],
  ['ecdsa-sha2-nistp256', ['ecdsa-sha2-nistp256']],
  ['ecdsa-sha2-nistp384', ['ecdsa-sha2-nistp384']],
  ['ecdsa-sha2-nistp521', ['ecdsa-sha2-nistp521']],
  ['ssh-rsa', ['rsa-sha2-512', 'rsa-sha2-256']],
]);

/** Its type and its fingerprint, such as `ssh-ed25519 SHA256:…`. The fingerprint is the one that OpenSSH prints. */
export function describeHostKey(key: Buffer): string {
  const type = key.toString('latin1', 4, 4 + key.readUInt32BE(0));
  return `${type} SHA256:${createHash('sha256').update(key).digest('base64').replace(/=+$/, '')}`;
}

/** The pinned key's type goes first, or a server that gains a better type would seem to have changed. SHA-1 is out. */
export function hostKeyAlgorithms(pin = ''): Algorithms['serverHostKey'] {
  const pinned = ALGORITHMS_BY_TYPE.get(pin.split(' ')[0]!) ?? [];
  return { remove: ['ssh-rsa', ...pinned], prepend: pinned, append: [] };
}

/** What prints this key's fingerprint on the server. */
export function fingerprintCommand(hostKey: string): string {
  return `ssh-keygen -lf /etc/ssh/ssh_host_${/ed25519|ecdsa|rsa/.exec(hostKey)?.[0]}_key.pub`;
}
