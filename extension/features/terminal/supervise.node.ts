import { spawn, type ChildProcess } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { closeSync } from 'node:fs';
import type { Readable } from 'node:stream';
import { finished } from 'node:stream/promises';
import { messageOf } from '../../../shared/errors';
import type { Launch } from './launch';
import { openOutputPipe } from './output-pipe.node';
import { startWatchdog } from '../../node/watchdog';

/** One of the two, unless the process could not be ended. */
interface Exit {
  code?: number;
  signal?: string;
}

export interface Supervised {
  processId: number;
  /** Whether the first process is. */
  isRunning(): boolean;
  /** Resolves once the process has exited, all that it started has ended, and its output is read. Never rejects. */
  ended: Promise<Exit>;
  /** Ends the process and all that it started. */
  stop(): Promise<Exit>;
}

/** How long output is still read from a pipe that some process out of reach holds open. */
const DRAIN_MS = 500;
const BYTES_BETWEEN_RESTS = 1024 * 1024;
const REST_MS = 2;

/** Starts a process with closed input. Nothing that it starts outlives it, or this host. Rejects if it cannot start. */
export async function supervise(launch: Launch, onOutput: (bytes: Uint8Array) => void): Promise<Supervised> {
  const mark = `OUTRIGGER_COMMAND_${randomBytes(12).toString('hex')}`;
  const watchdog = await startWatchdog(mark);
  const pipe = await openOutputPipe();
  let child: ChildProcess;
  try {
    child = start({ ...launch, env: { ...launch.env, [mark]: '1' } }, pipe?.writer ?? 'pipe');
    if (child.pid === undefined) await once(child, 'spawn');
  } catch (error) {
    pipe?.reader.destroy();
    await watchdog.release();
    throw new Error(`${launch.program} could not be started. ${messageOf(error)}`, { cause: error });
  } finally {
    if (pipe) closeSync(pipe.writer);
  }
  const processId = child.pid as number;
  watchdog.watch(processId);
  const outputs = [pipe?.reader, child.stdout, child.stderr].filter((output) => output != null);
  const drained = outputs.map((output) => read(output, onOutput));

  const exited = new Promise((resolve) => child.once('exit', resolve));
  let stop: () => void;
  const ended = Promise.race([exited, new Promise<void>((resolve) => (stop = resolve))]).then(async () => {
    await watchdog.release();
    // In case something has ended the watchdog itself.
    child.kill('SIGKILL');
    await atMost(DRAIN_MS, Promise.all([exited, ...drained]));
    for (const output of outputs) output.destroy();
    return { code: child.exitCode ?? undefined, signal: child.signalCode ?? undefined };
  });
  return {
    processId,
    isRunning: () => child.exitCode === null && child.signalCode === null,
    ended,
    stop() {
      stop();
      return ended;
    },
  };
}

function start({ program, args, cwd, env }: Launch, output: number | 'pipe'): ChildProcess {
  return spawn(program, args, {
    cwd,
    env,
    stdio: ['ignore', output, output],
    // A session of its own has no terminal to prompt on.
    detached: process.platform !== 'win32',
    windowsHide: true,
    windowsVerbatimArguments: /\bcmd\.exe$/i.test(program),
  });
}

/** Rests now and then, so that endless output leaves the host time for other work. */
async function read(output: Readable, onOutput: (bytes: Uint8Array) => void): Promise<void> {
  let sinceRest = 0;
  output.on('data', (bytes: Buffer) => {
    onOutput(bytes);
    sinceRest += bytes.length;
    if (sinceRest < BYTES_BETWEEN_RESTS) return;
    sinceRest = 0;
    output.pause();
    setTimeout(() => output.resume(), REST_MS);
  });
  await finished(output, { writable: false }).catch(() => {});
}

async function atMost(milliseconds: number, work: Promise<unknown>): Promise<void> {
  let timer: NodeJS.Timeout | undefined;
  await Promise.race([work, new Promise((resolve) => (timer = setTimeout(resolve, milliseconds)))]);
  clearTimeout(timer);
}
