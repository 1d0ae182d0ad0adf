import { execFileSync, spawn, spawnSync, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir, userInfo } from 'node:os';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { ensureOpenSsh } from '../../scripts/lib/openssh.mjs';
import { startRelay, type Relay } from '../servers/relay';
import { freePort } from './free-port';

export const PASSPHRASE = 'open sesame';

type HostKey = 'ecdsa' | 'ed25519';

export interface OpenSsh {
  /** The address to connect to, on 127.0.0.1. */
  network: Relay;
  username: string;
  /** Locked with `PASSPHRASE`. */
  keyFile: string;
  /** Of an agent that holds another authorized key. */
  agentPath: string;
  /** As ssh-keygen prints it. */
  fingerprintOf(hostKey: HostKey): string;
  /** Puts a new server at the address, with these keys and more lines of configuration. */
  serve(hostKeys: HostKey[], ...lines: string[]): Promise<void>;
  stop(): Promise<void>;
}

/** A real sshd and ssh-agent, with their own folder for all that they would read from /etc/ssh and ~/.ssh. */
export async function startOpenSsh(): Promise<OpenSsh> {
  const programs = ensureOpenSsh();
  const folder = mkdtempSync(join(tmpdir(), 'outrigger-ssh-'));
  const at = (name: string) => join(folder, name);
  const env = { HOME: folder, SSH_AUTH_SOCK: at('agent') };
  const run = (program: string, ...args: string[]) => execFileSync(program, args, { env, stdio: 'pipe' }).toString();
  const children: ChildProcess[] = [];
  const network = await startRelay(await freePort());

  function start(program: string, ...args: string[]): () => string {
    const child = spawn(program, args, { env, stdio: ['ignore', 'ignore', 'pipe'] });
    children.push(child);
    let log = '';
    child.stderr.on('data', (text) => (log += text));
    return () => log;
  }

  async function serve(hostKeys: HostKey[], ...lines: string[]): Promise<void> {
    const port = await freePort();
    const config = at(`config-${port}`);
    writeFileSync(
      config,
      [...lines, ...hostKeys.map((key) => `HostKey ${at(key)}`), configFor(folder, port)].join('\n'),
    );
    makePrivilegeFolder(programs.sshd, config);
    await expect.poll(start(programs.sshd, '-D', '-e', '-f', config)).toContain('Server listening');
    network.leadTo(port);
  }

  async function stop(): Promise<void> {
    await network.close();
    await Promise.all(children.map((child) => child.kill() && once(child, 'exit')));
    rmSync(folder, { recursive: true, force: true });
  }

  try {
    for (const type of ['ecdsa', 'ed25519']) run(programs.keygen, '-t', type, '-N', '', '-f', at(type));
    run(programs.keygen, '-t', 'ed25519', '-N', PASSPHRASE, '-f', at('locked'));
    run(programs.keygen, '-t', 'rsa', '-N', '', '-f', at('loaded'));
    start(programs.agent, '-D', '-a', env.SSH_AUTH_SOCK);
    await expect(() => run(programs.add, at('loaded'))).toPass({ timeout: 30_000 });
  } catch (error) {
    await stop();
    throw error;
  }
  return {
    network,
    username: userInfo().username,
    keyFile: at('locked'),
    agentPath: env.SSH_AUTH_SOCK,
    fingerprintOf: (hostKey) => run(programs.keygen, '-lf', at(`${hostKey}.pub`)).split(' ')[1]!,
    serve,
    stop,
  };
}

function configFor(folder: string, port: number): string {
  return `ListenAddress 127.0.0.1:${port}
AuthorizedKeysFile ${folder}/locked.pub ${folder}/loaded.pub
AuthenticationMethods publickey
PidFile none
StrictModes no
PermitUserRC no
SetEnv HOME=${folder}
`;
}

/** As root, sshd wants an empty folder to confine itself to, which the system makes only for its own server. */
function makePrivilegeFolder(sshd: string, config: string): void {
  const { stderr } = spawnSync(sshd, ['-t', '-f', config], { encoding: 'utf8' });
  const missing = /Missing privilege separation directory: (\S+)/.exec(stderr)?.[1];
  if (missing) mkdirSync(missing, { recursive: true, mode: 0o755 });
}
