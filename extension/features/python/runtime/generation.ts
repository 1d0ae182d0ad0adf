import { messageOf } from '../../../../shared/errors';
import type { Artifact, InstalledPackage, RunResult } from '../interpreter';
import { type Envelope, PROTOCOL_VERSION, type Request, START_ID } from './protocol';
import { type Done, parseMessage, type Report } from './reports';
import type { StartWorker, WorkerPort } from './worker-port';

/** Why a worker is gone. */
export class Ended extends Error {
  constructor(
    readonly status: Exclude<RunResult['status'], 'ok' | 'error'>,
    message: string,
  ) {
    super(message);
  }
}

export type Output = Exclude<Report, { type: 'done' | 'fatal' }>;

interface Pending {
  id: number;
  /** Throws to end the worker. */
  onOutput?(output: Output): void;
  resolve(done: Done): void;
  reject(reason: Ended): void;
}

const START_SECONDS = 120;

/** One worker's life, and all that ends with it. */
export class Generation {
  readonly packages: InstalledPackage[] = [];
  readonly artifacts = new Map<string, Artifact & { bytes: Uint8Array }>();
  /** Rejects with `Ended`. */
  readonly started: Promise<unknown>;
  private port?: WorkerPort;
  private pending?: Pending;
  private lastId = START_ID;
  private ended?: Ended;

  constructor(
    startWorker: StartWorker,
    private readonly onEnd: (reason: Ended) => void,
  ) {
    this.started = this.answer(START_ID, START_SECONDS);
    const crash = (reason: string) => this.end(new Ended('crashed', `Python crashed. ${reason}`));
    startWorker({ onMessage: (text) => this.receive(text), onExit: crash }).then(
      (port) => (this.ended ? port.terminate() : (this.port = port)),
      (error: unknown) => this.end(new Ended('crashed', messageOf(error))),
    );
  }

  /** One at a time, once it has started. Rejects with `Ended`. */
  async ask(request: Request, payload: Uint8Array[], seconds: number, onOutput?: Pending['onOutput']): Promise<Done> {
    if (this.ended) throw this.ended;
    const envelope: Envelope = { version: PROTOCOL_VERSION, id: ++this.lastId, ...request };
    this.port!.send(JSON.stringify(envelope), payload);
    return this.answer(envelope.id, seconds, onOutput);
  }

  end(reason: Ended): void {
    if (this.ended) return;
    this.ended = reason;
    this.port?.terminate();
    this.onEnd(reason);
    this.pending?.reject(reason);
    this.pending = undefined;
  }

  private answer(id: number, seconds: number, onOutput?: Pending['onOutput']): Promise<Done> {
    const expire = () => this.end(new Ended('timeout', `Python was ended at the time limit of ${seconds} s.`));
    const timer = setTimeout(expire, seconds * 1000);
    return new Promise<Done>((resolve, reject) => (this.pending = { id, onOutput, resolve, reject })).finally(() =>
      clearTimeout(timer),
    );
  }

  private receive(text: unknown): void {
    if (this.ended) return;
    try {
      const { id, reports } = parseMessage(text);
      for (const report of reports) if (this.pending?.id === id) this.deliver(report, this.pending);
    } catch (error) {
      this.end(error instanceof Ended ? error : new Ended('crashed', 'Python sent a message that is not valid.'));
    }
  }

  private deliver(report: Report, pending: Pending): void {
    if (report.type === 'fatal') throw new Ended('crashed', `Python crashed. ${report.message}`);
    if (report.type !== 'done') return pending.onOutput?.(report);
    this.pending = undefined;
    pending.resolve(report);
  }
}
