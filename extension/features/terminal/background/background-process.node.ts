import type { CommandCardData } from '../../../../shared/commands';
import { sleep, unlessAborted } from '../../../core/abort';
import { Serial } from '../../../core/serial';
import type { CommandEnding } from './listing';
import { warningOf, type Started } from '../confinement.node';
import { supervise, type Supervised } from '../supervise.node';
import type { Listed } from './listed';
import { listenersAround, type Listener } from './listeners.node';
import { ServedAddresses } from './served-addresses.node';
import { TextWatch } from './text-watch.node';

const EAGER_LOOK_MS = 150;
const CALM_LOOK_MS = 1000;
/** Where a look is slow, as on Windows, looking takes no more than this share of the time. */
const LOOKING_SHARE = 0.1;
/** A process that says "ready" and then exits at once has not started. */
const SETTLE_MS = 400;

interface Options {
  /** The row of the call that started it. */
  id: number;
  listed: Listed;
  readyText?: string;
  portsChanged(): void;
}

/** A process that outlives its call, and what is known of its readiness. */
export class BackgroundProcess {
  readonly id: number;
  readonly listed: Listed;
  readonly watch?: TextWatch;
  /** URLs, by port. */
  addresses: Map<number, string> = new Map();
  /** Resolves once its exit has been seen. */
  ended: Promise<void> = Promise.resolve();
  blocked?: CommandCardData['blocked'];
  /** How many bytes of its output the model has been given. */
  readTo: number = 0;
  private started?: Started;
  private child?: Supervised;
  private served?: ServedAddresses;
  private hasListened = false;
  private readonly looks = new Serial();
  private readonly exit = new AbortController();

  constructor(private readonly options: Options) {
    this.id = options.id;
    this.listed = options.listed;
    this.watch = options.readyText ? new TextWatch(options.readyText) : undefined;
  }

  /** Takes `started` over, and disposes of it in the end. */
  async start(started: Started): Promise<void> {
    const { command, signal } = this.listed;
    const child = await supervise(started.launch, (bytes) => {
      command.output.write(bytes);
      this.watch?.write(bytes);
    }).catch(async (error: unknown) => {
      await started.dispose();
      throw error;
    });
    this.started = started;
    this.child = child;
    this.served = new ServedAddresses(started.ports ? forwarded(started) : listenersAround(child.processId));

    let isStopped = false;
    const stop = () => {
      isStopped = child.isRunning();
      this.note(new Map());
      void child.stop();
    };
    if (signal.aborted) stop();
    else signal.addEventListener('abort', stop);
    this.ended = child.ended.then(async ({ code, signal: signalName }) => {
      this.exit.abort();
      this.note(new Map());
      if (code && !isStopped) this.blocked = started.explain(command.output.tail(8000));
      // What is left is temporary files, and the process has ended whether or not they go.
      await started.dispose().catch(() => {});
      const ending: CommandEnding = code === undefined ? { endedBy: 'signal', signalName } : { exitCode: code };
      this.listed.end(isStopped ? { endedBy: 'stop' } : ending);
    });
    void this.keepLooking();
  }

  /** Inside its sandbox it listens on these, but on this machine they lead to another program. */
  get takenPorts(): number[] {
    return this.started?.takenPorts?.() ?? [];
  }

  /** Brings all that is known of it up to now. */
  async look(): Promise<void> {
    await this.looks.run(async () => {
      const addresses = this.isRunning() ? await this.served?.look() : undefined;
      this.note(addresses && this.isRunning() ? addresses : new Map());
    });
    if (this.child?.isRunning() === false) await this.ended;
  }

  /** Waits for the text that was named, or else for a port. Returns early if it ends, and rejects on Stop. */
  async waitUntilReady(milliseconds: number, signal: AbortSignal): Promise<void> {
    const until = performance.now() + milliseconds;
    const isAwaited = () =>
      this.isRunning() && (this.watch ? !this.watch.hasAppeared : this.addresses.size + this.takenPorts.length === 0);
    await unlessAborted(this.look(), signal);
    while (isAwaited() && performance.now() < until) {
      await sleep(EAGER_LOOK_MS, signal);
      await unlessAborted(this.look(), signal);
    }
  }

  /** Gives a process that has only just begun the time to fail. */
  async settle(signal: AbortSignal): Promise<void> {
    await Promise.race([this.ended, sleep(SETTLE_MS, signal)]);
    await this.look();
  }

  /** Only while its call lasts: a repository that appears hours later is more likely the user's. */
  review(): Promise<string | undefined> {
    return warningOf(this.started);
  }

  private isRunning(): boolean {
    return Boolean(this.child?.isRunning()) && !this.listed.signal.aborted;
  }

  private async keepLooking(): Promise<void> {
    while (this.isRunning()) {
      const before = performance.now();
      await this.look();
      const pause = Math.max(CALM_LOOK_MS, (performance.now() - before) / LOOKING_SHARE);
      await sleep(pause, this.exit.signal).catch(() => {});
    }
  }

  private note(addresses: Map<number, string>): void {
    this.addresses = addresses;
    this.hasListened ||= addresses.size + this.takenPorts.length > 0;
    // A server that has closed its port, or cannot be reached at it, is not ready whatever it has printed.
    const isReady = this.hasListened ? addresses.size > 0 : this.isRunning() && this.watch?.hasAppeared === true;
    const readiness = { isReady, addresses: [...addresses.values()] };
    if (JSON.stringify(readiness) === JSON.stringify(this.listed.readiness)) return;
    this.listed.readiness = readiness;
    this.options.portsChanged();
    this.listed.announce();
  }
}

function forwarded(started: Started): () => Promise<Listener[]> {
  return async () =>
    ((await started.ports?.()) ?? []).map((port) => ({ hosts: ['127.0.0.1', '::1'], port, isOwn: true }));
}
