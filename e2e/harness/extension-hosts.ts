import { execFile } from 'node:child_process';
import { promisify } from 'node:util';

/**
 * The server keeps a closed window's extension host for hours, in case the window returns.
 * Such a host would go on with its chat, and write into the next test's storage.
 */
export async function endExtensionHosts(serverPid: number): Promise<void> {
  const { stdout } = await promisify(execFile)('ps', ['-A', '-ww', '-o', 'pid=,pgid=,args=']);
  for (const line of stdout.split('\n')) {
    const [pid, group, ...args] = line.trim().split(/\s+/);
    if (Number(group) !== serverPid || !args.includes('--type=extensionHost')) continue;
    try {
      process.kill(Number(pid), 'SIGKILL');
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ESRCH') throw error;
    }
  }
}
