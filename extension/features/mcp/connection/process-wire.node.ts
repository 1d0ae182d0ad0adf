import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import type { Readable } from 'node:stream';
import { deserializeMessage, serializeMessage } from '@modelcontextprotocol/sdk/shared/stdio.js';
import type { JSONRPCMessage } from '@modelcontextprotocol/sdk/types.js';
import { unlessAborted } from '../../../core/abort';
import { startWatchdog, type Watchdog } from '../../../node/watchdog';
import type { Launch } from './launch.node';
import type { Wire } from './session';

const MAX_MESSAGE = 32_000_000;
const MAX_LOG_LINE = 20_000;
/** For a process to leave by itself, and for its last words to arrive. */
const GRACE_MS = 1000;

/** Messages over a process's pipes. The SDK's own transport tells no exit code, and leaves the process's children behind. */
export class ProcessWire implements Wire {
  onmessage?: Wire['onmessage'];
  onclose?: () => void;
  /** Follows the command in a sentence. */
  ending = 'has ended';
  private child: ChildProcessWithoutNullStreams | undefined;
  private watchdog: Promise<Watchdog> | undefined;
  private exited: Promise<unknown> = Promise.resolve();
  private drained: Promise<unknown> = Promise.resolve();
  private closing: Promise<void> | undefined;

  constructor(
    private readonly launch: Launch,
    private readonly place: { env: Record<string, string>; cwd: string },
    private readonly log: (text: string) => void,
  ) {}

  async start(): Promise<void> {
    const { file, args, windowsVerbatimArguments } = this.launch;
    const mark = `OUTRIGGER_MCP_${randomBytes(12).toString('hex')}`;
    const watchdog = await (this.watchdog = startWatchdog(mark));
    if (this.closing) throw new Error('The server was stopped before it started.');
    const child = spawn(file, args, {
      cwd: this.place.cwd,
      env: { ...this.place.env, [mark]: '1' },
      detached: process.platform !== 'win32',
      windowsHide: true,
      windowsVerbatimArguments,
    });
    if (child.pid !== undefined) watchdog.watch(child.pid);
    this.child = child;
    this.drained = once(child, 'close').catch(() => {});
    this.exited = once(child, 'exit').then(
      ([code, signal]) => this.endBecause(signal ? `was ended by ${signal}` : `exited with code ${code}`),
      (error: NodeJS.ErrnoException) => this.endBecause(`could not be started (${error.code})`),
    );
    // Writing fails only once the process is gone, which its exit reports.
    child.stdin.on('error', () => {});
    readLines(child.stderr, MAX_LOG_LINE, (line) => this.log(`${line}\n`));
    readLines(child.stdout, MAX_MESSAGE, (line) => this.receive(line));
  }

  async send(message: JSONRPCMessage): Promise<void> {
    this.child?.stdin.write(serializeMessage(message));
  }

  close(): Promise<void> {
    return (this.closing ??= this.end());
  }

  private receive(line: string): void {
    if (line.length > MAX_MESSAGE) return this.endBecause('sent a message of more than 32 MB');
    let message: JSONRPCMessage;
    try {
      message = deserializeMessage(line);
    } catch {
      // Many servers print a banner where only messages belong.
      if (line.trim()) this.log(`${line.slice(0, MAX_LOG_LINE)}\n`);
      return;
    }
    this.onmessage?.(message);
  }

  private endBecause(ending: string): void {
    if (!this.closing) this.ending = ending;
    void this.close();
  }

  private async end(): Promise<void> {
    const briefly = (work: Promise<unknown>) => unlessAborted(work, AbortSignal.timeout(GRACE_MS)).catch(() => {});
    this.child?.stdin.end();
    await briefly(this.exited);
    await this.watchdog?.then((watchdog) => watchdog.release()).catch(() => {});
    // In case something has ended the watchdog itself.
    this.child?.kill('SIGKILL');
    await briefly(this.drained);
    this.onclose?.();
  }
}

/** Whole lines, so that a secret is never split. One that outgrows `limit` is handed over as it is. */
function readLines(stream: Readable, limit: number, onLine: (line: string) => void): void {
  let rest = '';
  stream.setEncoding('utf8');
  stream.on('data', (text: string) => {
    const lines = text.split('\n');
    lines[0] = rest + lines[0];
    rest = (lines.at(-1) ?? '').length > limit ? '' : (lines.pop() ?? '');
    for (const line of lines) onLine(line.replace(/\r$/, ''));
  });
  stream.on('end', () => rest && onLine(rest));
}
