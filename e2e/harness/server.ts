import { cp, mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { installExtension, startCodeServer } from '../../scripts/lib/code-server.mjs';
import { vsixPath } from '../../scripts/lib/paths.mjs';
import { withFewBuiltIns } from './built-ins';
import type { Host } from './config';
import { endExtensionHosts } from './extension-hosts';

/** One code-server with the packaged extension, which a project's tests use in turn. */
export interface Server {
  host: Host;
  url: string;
  scratchDir: string;
  userDataDir: string;
  /** Where the package was unpacked. */
  extensionDir: string;
  copyLogs(destination: string): Promise<void>;
  /** Sends SIGKILL to this server's Node extension hosts, and to no other process. */
  killExtensionHosts(): Promise<void>;
  /** Forgets what a test left on the server. Secrets and global state are in the browser. */
  reset(): Promise<void>;
  stop(): Promise<void>;
}

export async function startServer(scratchDir: string, host: Host, isLean: boolean): Promise<Server> {
  const userDataDir = join(scratchDir, 'data');
  installExtension(userDataDir, vsixPath);
  const extensionList = join(userDataDir, 'extensions', 'extensions.json');
  const installed = await readFile(extensionList);
  const args = ['--ignore-last-opened', ...(isLean ? await withFewBuiltIns(scratchDir) : [])];
  const { url, pid, output, stop } = await startCodeServer({ userDataDir, args });

  return {
    host,
    url,
    scratchDir,
    userDataDir,
    extensionDir: join(userDataDir, 'extensions', JSON.parse(installed.toString())[0].relativeLocation),
    stop,
    killExtensionHosts: () => endExtensionHosts(pid),
    async copyLogs(destination) {
      await cp(join(userDataDir, 'logs'), destination, { recursive: true });
      await writeFile(join(destination, 'code-server.log'), output());
    },
    async reset() {
      await endExtensionHosts(pid);
      await rm(join(userDataDir, 'User'), { recursive: true, force: true, maxRetries: 5 });
      await mkdir(join(userDataDir, 'User'));
      await writeFile(extensionList, installed);
    },
  };
}
