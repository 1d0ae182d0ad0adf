import { fork, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import type { FromHost, Heap, ToHost } from './host';

type Receiver = (message: unknown) => void;

export const MODELS: string[] = ['openai-compatible', 'anthropic', 'ollama'];

/** A window on one folder, which can close or crash, with a side bar whose page can reload. */
export class Editor {
  /** What the product logged, showed or printed as an error. */
  readonly errors: string[] = [];
  private host: ChildProcess;
  private page: { number: number; receive?: Receiver } = { number: 0 };
  private onHeap?: (heap: Heap) => void;

  /** `entry` is the Node host's entry point, as source or as built. */
  constructor(private readonly setup: { entry: string; folder: string; origin: string }) {
    this.host = this.start();
    onTestFinished(() => this.end('crash'));
  }

  /** Loads a page in place of the last. Returns its way to post. */
  loadPage(receive: Receiver): Receiver {
    const { number } = (this.page = { number: this.page.number + 1, receive });
    return (message) => this.send({ page: number, message });
  }

  async restart(how: 'close' | 'crash'): Promise<void> {
    await this.end(how);
    this.host = this.start();
  }

  /** After garbage collection. */
  heap(): Promise<Heap> {
    this.send('heap');
    return new Promise((resolve) => (this.onHeap = resolve));
  }

  private start(): ChildProcess {
    const { entry, folder, origin } = this.setup;
    // A small window makes long chats compact.
    const limits = { contextWindowTokens: 40_000, maxOutputTokens: 4000 };
    const profiles = MODELS.map((id) => ({ id, provider: id, model: 'test-model', baseUrl: origin, ...limits }));
    const settings = {
      profiles,
      defaultProfile: MODELS[0],
      showDefaultProfiles: false,
      localServers: [],
      'verification.enabled': false,
    };
    const host = fork(join(import.meta.dirname, 'host.ts'), [entry, folder, JSON.stringify(settings)], {
      execArgv: ['--import', 'tsx', '--expose-gc'],
      stdio: ['ignore', 'inherit', 'pipe', 'ipc'],
    });
    host.stderr!.on('data', (text) => this.errors.push(String(text)));
    return host.on('message', (given: FromHost) => {
      if ('error' in given) this.errors.push(given.error);
      else if ('heap' in given) this.onHeap!(given.heap);
      else if (given.page === this.page.number) this.page.receive?.(given.message);
    });
  }

  private async end(how: 'close' | 'crash'): Promise<void> {
    this.page.receive = undefined;
    if (this.host.exitCode !== null || this.host.signalCode !== null) return;
    if (how === 'close') this.send('close');
    else this.host.kill('SIGKILL');
    await once(this.host, 'exit');
  }

  private send(message: ToHost): void {
    this.host.send(message);
  }
}
