import { messageOf } from '../../../../shared/errors';
import { unlessAborted } from '../../../core/abort';
import { Serial } from '../../../core/serial';
import type {
  Artifact,
  Environment,
  InstalledPackage,
  Interpreter,
  RunEvent,
  RunRequest,
  RunResult,
  Wheel,
} from '../interpreter';
import { LIMITS, type Limits } from '../limits';
import { checkInstall, checkRun, totalBytes } from './check-request';
import { Ended, Generation } from './generation';
import type { Request } from './protocol';
import { RunOutput } from './run-output';
import type { StartWorker } from './worker-port';

/** A test compares them with what the bundled Pyodide says. */
const VERSIONS = { pyodideVersion: '0.29.4', pythonVersion: '3.13.2' };

/** How many times the limit on downloads an installation may take up once it is unpacked. */
const UNPACKED_FACTOR = 8;

class WorkerInterpreter implements Interpreter {
  private readonly turns = new Serial();
  private operations = 0;
  private generations = 0;
  private current?: Generation;
  /** Ends the operation whose turn it is. */
  private interrupt?: (reason: Ended) => void;

  constructor(
    private readonly startWorker: StartWorker,
    private readonly limits: Limits,
  ) {}

  environment(): Environment {
    const held = [...(this.current?.artifacts.values() ?? [])];
    return {
      ...VERSIONS,
      isRunning: Boolean(this.current),
      generation: this.generations,
      packages: [...(this.current?.packages ?? [])],
      artifacts: held.map(({ id, name, mediaType, size }) => ({ id, name, mediaType, size })),
    };
  }

  async run(request: RunRequest, { signal, onEvent }: Parameters<Interpreter['run']>[1] = {}): Promise<RunResult> {
    checkRun(request, this.limits);
    const tell = (event: RunEvent) => {
      try {
        onEvent?.(event);
      } catch (error) {
        console.error('A listener to a Python run failed.', error);
      }
    };
    if (this.operations > 0) tell({ type: 'waiting', for: 'turn' });
    return this.inTurn(signal, (stopped) => {
      if (!this.current) tell({ type: 'waiting', for: 'start' });
      return this.withWorker(stopped, (worker) => this.execute(worker, request, tell));
    });
  }

  install(
    getWheels: (installed: InstalledPackage[], stopped: AbortSignal) => Promise<Wheel[]>,
    signal?: AbortSignal,
  ): Promise<InstalledPackage[]> {
    return this.inTurn(signal, async (stopped) => {
      const installed = this.environment().packages;
      const wheels = await unlessAborted(getWheels(installed, stopped), stopped);
      checkInstall(wheels, installed, this.limits);
      return wheels.length === 0 ? [] : this.withWorker(stopped, (worker) => this.unpack(worker, wheels));
    });
  }

  readArtifact(id: string): Artifact & { bytes: Uint8Array } {
    const artifact = this.current?.artifacts.get(id);
    if (artifact) return artifact;
    throw new Error(`No artifact ${JSON.stringify(id)} is held. Artifacts last until Python is reset or stopped.`);
  }

  reset(): void {
    const reason = new Ended('cancelled', 'Python was reset.');
    this.current?.end(reason);
    this.interrupt?.(reason);
  }

  /** The signal that `work` gets also aborts on a reset, and when the worker ends. */
  private inTurn<Value>(signal: AbortSignal | undefined, work: (stopped: AbortSignal) => Promise<Value>) {
    const isFirst = this.operations++ === 0;
    const interruption = new AbortController();
    const stopped = signal ? AbortSignal.any([signal, interruption.signal]) : interruption.signal;
    const takeTurn = () => (this.interrupt = (reason) => interruption.abort(reason));
    if (isFirst) takeTurn();
    return new Promise<Value>((resolve, reject) => {
      const stopWaiting = () => reject(stopped.reason);
      stopped.addEventListener('abort', stopWaiting);
      this.turns
        .run(async () => {
          stopped.removeEventListener('abort', stopWaiting);
          takeTurn();
          try {
            stopped.throwIfAborted();
            return await work(stopped);
          } finally {
            this.operations--;
            this.interrupt = undefined;
          }
        })
        .then(resolve, reject);
    });
  }

  private async withWorker<Value>(stopped: AbortSignal, work: (worker: Generation) => Promise<Value>): Promise<Value> {
    stopped.throwIfAborted();
    const worker = (this.current ??= this.nextGeneration());
    const stop = () => worker.end(new Ended('cancelled', 'Python was stopped.'));
    stopped.addEventListener('abort', stop);
    try {
      await worker.started.catch((error: unknown) => {
        if (stopped.aborted && error instanceof Ended && error.status === 'cancelled') throw stopped.reason;
        throw new Error(`Python could not start. ${messageOf(error)}`);
      });
      return await work(worker);
    } finally {
      stopped.removeEventListener('abort', stop);
    }
  }

  private nextGeneration(): Generation {
    this.generations++;
    return new Generation(this.startWorker, (reason) => {
      this.current = undefined;
      // An installation that is still downloading counts on the packages that have just gone.
      this.interrupt?.(reason);
    });
  }

  private async execute(worker: Generation, run: RunRequest, tell: (event: RunEvent) => void): Promise<RunResult> {
    const { program, owner, files, timeoutSeconds = this.limits.timeoutSeconds } = run;
    const { outputBytes, artifactsPerRun, artifactBytes, heldArtifactBytes } = this.limits;
    const freeArtifactBytes = heldArtifactBytes - totalBytes(worker.artifacts.values());
    const limits = { outputBytes, artifactsPerRun, artifactBytes, freeArtifactBytes };
    const request: Request = { type: 'run', program, owner, files: files.map(({ path }) => path), limits };
    const payload = files.map(({ bytes }) => bytes);
    const output = new RunOutput(this.limits, worker.artifacts, tell);
    tell({ type: 'started' });
    try {
      const { value, error } = await worker.ask(request, payload, timeoutSeconds, (each) => output.add(each));
      return output.finish(error ? { status: 'error', error } : { status: 'ok', value });
    } catch (error) {
      if (!(error instanceof Ended)) throw error;
      return output.finish({ status: error.status, error: { message: error.message } });
    }
  }

  private async unpack(worker: Generation, wheels: Wheel[]): Promise<InstalledPackage[]> {
    const request: Request = {
      type: 'install',
      wheels: wheels.map(({ fileName, source }) => ({ fileName, source })),
      unpackedBytes: this.limits.installBytes * UNPACKED_FACTOR,
    };
    const payload = wheels.map(({ bytes }) => bytes);
    const { error } = await worker.ask(request, payload, this.limits.maxTimeoutSeconds);
    if (error) throw new Error(`Nothing was installed. ${error.message}`);
    const added = wheels.map(({ name, version, source }) => ({ name, version, source }));
    worker.packages.push(...added);
    return added;
  }
}

export function createInterpreter(startWorker: StartWorker, limits: Limits = LIMITS): Interpreter {
  return new WorkerInterpreter(startWorker, limits);
}
