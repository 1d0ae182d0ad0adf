import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import type { Readable } from 'node:stream';
import { startWatchdog } from '../../../node/watchdog';
import { LIMITS } from '../limits';
import { type ReadRuntimeFile, readRuntime, type StartWorker, type WorkerListener } from './worker-port';

/** Above the largest artifact in base64, with whatever output shares its message. */
const MAX_MESSAGE_LENGTH = 4 * LIMITS.artifactBytes;

/** With no `--allow-…` beside it, the permission flag denies every file, process, thread and add-on. */
export const RESTRICTIONS: string[] = [
  process.allowedNodeEnvironmentFlags.has('--permission') ? '--permission' : '--experimental-permission',
  '--disallow-code-generation-from-strings',
  '--no-warnings',
];

/**
 * In KiB, of the 8 MiB that a main thread usually has. With the default, recursion through C, as under `functools.cache`,
 * crashes Python some 300 calls deep, long before it would raise RecursionError.
 */
const STACK_SIZE = '--stack-size=6000';

function readLines(output: Readable, listener: WorkerListener): void {
  let unfinished = '';
  output.setEncoding('utf8').on('data', (chunk: string) => {
    const lines = chunk.split('\n');
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop()!;
    for (const line of lines) listener.onMessage(line);
    if (unfinished.length > MAX_MESSAGE_LENGTH) listener.onExit('It sent too large a message.');
  });
}

/** A process and not a thread, which would share this one's environment and rights. */
export function processWorker(read: ReadRuntimeFile): StartWorker {
  return async (listener) => {
    const [{ script, start }, main] = await Promise.all([readRuntime(read, 'vm-realm.js'), read('child-process.js')]);
    // An endless loop would never notice that the host has died. Windows ends a host's children by itself.
    const watchdog = process.platform === 'win32' ? undefined : await startWatchdog(`PYTHON_${randomUUID()}`);
    const child = spawn(process.execPath, [...RESTRICTIONS, STACK_SIZE, '-e', new TextDecoder().decode(main)], {
      env: { ELECTRON_RUN_AS_NODE: '1' },
      stdio: ['ignore', 'pipe', 'pipe', 'ipc'],
      serialization: 'advanced',
      // The watchdog knows it by its session.
      detached: Boolean(watchdog),
      windowsHide: true,
    });
    if (child.pid) watchdog?.watch(child.pid);

    let complaint = '';
    child.on('error', (error) => listener.onExit(error.message));
    child.on('close', (code, signal) => {
      void watchdog?.release();
      listener.onExit(`Its process ended with ${signal ?? `code ${code}`}. ${complaint}`.trim());
    });
    child.stderr?.setEncoding('utf8').on('data', (text: string) => (complaint = (complaint + text).slice(0, 500)));
    if (child.stdout) readLines(child.stdout, listener);

    // Sending fails only once the process is gone, and `close` says why.
    const tell = (message: object) => void child.send?.(message, () => {});
    const send = (text: string, payload: Uint8Array[]) => tell({ text, payload });
    tell({ script });
    send(...start);
    return { send, terminate: () => void child.kill('SIGKILL') };
  };
}
