import { execFile } from 'node:child_process';
import { constants, openSync } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';

/**
 * A real pipe, for both of a command's outputs, which keeps them in order. Node's own pipes are sockets, and on Linux
 * `echo x > /dev/stderr` fails on a socket. Undefined where none is needed, or none can be made.
 */
export async function openOutputPipe(): Promise<{ reader: Socket; writer: number } | undefined> {
  if (process.platform !== 'linux') return undefined;
  let folder: string | undefined;
  try {
    folder = await mkdtemp(join(tmpdir(), 'outrigger-pipe-'));
    const path = join(folder, 'output');
    await promisify(execFile)('/usr/bin/mkfifo', [path]);
    const fd = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
    const writer = openSync(path, constants.O_WRONLY);
    return { reader: new Socket({ fd, readable: true, writable: false }), writer };
  } catch {
    return undefined;
  } finally {
    if (folder) await rm(folder, { recursive: true, force: true });
  }
}
