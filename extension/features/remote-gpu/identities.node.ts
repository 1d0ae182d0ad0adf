import { readFile, stat } from 'node:fs/promises';
import { homedir } from 'node:os';
import { createAgent, utils, type BaseAgent, type ParsedKey } from 'ssh2';

const MAX_KEY_BYTES = 65_536;
const WINDOWS_AGENT = String.raw`\\.\pipe\openssh-ssh-agent`;

export function usualAgentPath(): string | undefined {
  return process.env.SSH_AUTH_SOCK || (process.platform === 'win32' ? WINDOWS_AGENT : undefined);
}

/** An agent that answers and holds a key. */
export async function reachAgent(path: string | undefined): Promise<BaseAgent> {
  const advice = 'Start one before VS Code, or sign in with a key file.';
  if (!path) throw new Error(`There is no SSH agent: SSH_AUTH_SOCK is not set. ${advice}`);
  const agent = createAgent(path);
  const keys = await new Promise<unknown[] | undefined>((resolve) => agent.getIdentities((_, found) => resolve(found)));
  if (!keys) throw new Error(`No SSH agent answers at ${path}. ${advice}`);
  if (keys.length === 0) throw new Error('The SSH agent holds no key that Outrigger can use. Add one with ssh-add.');
  return agent;
}

export interface KeyFile {
  /** Undefined where it needs a passphrase, or another one. */
  unlock(passphrase?: string): ParsedKey | undefined;
}

export async function readKeyFile(path: string): Promise<KeyFile> {
  const text = await readSmallFile(path.replace(/^~/, homedir)).catch(({ code }: NodeJS.ErrnoException) => {
    throw new Error(`The key file ${path} ${code === 'ENOENT' ? 'does not exist' : `cannot be read (${code})`}.`);
  });
  const plain: ParsedKey | Error | undefined = utils.parseKey(text);
  const isEncrypted = plain instanceof Error && /no passphrase given/.test(plain.message);
  if (!isEncrypted && (!plain || plain instanceof Error)) {
    throw new Error(`${path} is not a private key that Outrigger can read. Add it to an SSH agent and use that.`);
  }
  if (!(plain instanceof Error) && !plain.isPrivateKey()) {
    throw new Error(`${path} is a public key. Give the private one, usually the same name without ".pub".`);
  }
  return {
    unlock(passphrase) {
      const key = utils.parseKey(text, passphrase);
      return key instanceof Error ? undefined : key;
    },
  };
}

/** Empty for what cannot be a key, such as a folder or a device. */
async function readSmallFile(path: string): Promise<string> {
  const found = await stat(path);
  return found.isFile() && found.size <= MAX_KEY_BYTES ? readFile(path, 'utf8') : '';
}
