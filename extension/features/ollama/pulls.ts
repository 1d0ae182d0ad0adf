import type { Pull } from '../../../shared/ollama';
import { describeFailure, Failure } from '../../core/failure';
import { ServerFailure } from '../../providers/http/failures';
import { pullModel } from '../../providers/ollama/manage';
import type { OllamaServers } from '../../providers/ollama/servers';
import { withDetail } from './with-detail';
import { checkedName, isSameName } from './model-name';

/** Ollama reports some sixteen times a second. */
const PROGRESS_INTERVAL_MS = 250;

export type Place = Pick<Pull, 'server' | 'model'>;

interface Job {
  pull: Pull;
  attempt?: AbortController;
}

/** The window's pulls. Each stays with the server and the model that it began with. */
export class Pulls {
  private jobs: Job[] = [];
  private progressTimer?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly servers: OllamaServers,
    private readonly onChange: (pulls: Pull[]) => void,
  ) {}

  list(): Pull[] {
    return this.jobs.map(({ pull }) => ({ ...pull }));
  }

  isRunning(place: Place): boolean {
    return this.jobAt(place)?.pull.state === 'running';
  }

  /** Returns once it has begun. Ollama has no pause: resuming asks again, and it goes on from the bytes that it has. */
  async start({ server, model: typed }: Place): Promise<void> {
    const place = { server, model: checkedName(typed) };
    if (this.isRunning(place)) return;
    if (this.jobAt(place)?.pull.state === 'done') this.remove(place);
    const job = this.jobAt(place);
    if (job) return void this.run(job);
    await this.servers.connect(server).catch(withDetail);
    if (this.jobAt(place)) return;
    const serverName = this.servers.list().find(({ id }) => id === server)?.name ?? server;
    const added: Job = { pull: { ...place, serverName, state: 'running', stage: 'manifest', completed: 0, total: 0 } };
    this.jobs.push(added);
    void this.run(added);
  }

  pause(place: Place): void {
    const job = this.jobAt(place);
    if (job?.pull.state !== 'running') return;
    job.attempt?.abort();
    this.update(job, { state: 'paused' });
  }

  cancel(place: Place): void {
    this.remove(place);
    this.post();
  }

  private async run(job: Job): Promise<void> {
    const { server, model } = job.pull;
    const { signal } = (job.attempt = new AbortController());
    this.update(job, { state: 'running', stage: 'manifest', problem: undefined });
    try {
      await pullModel(await this.servers.connect(server), model, signal, (progress) => {
        if (signal.aborted) return;
        Object.assign(job.pull, progress);
        this.progressTimer ??= setTimeout(() => this.post(), PROGRESS_INTERVAL_MS);
      });
    } catch (error) {
      // A server that has gone is the cause, whatever the request made of it.
      const cause = await this.servers.connect(server).then(
        () => error,
        (gone: unknown) => gone,
      );
      if (!signal.aborted) this.update(job, { state: 'failed', problem: explain(cause, job.pull) });
      return;
    }
    this.update(job, { state: 'done' });
    await this.servers.refresh(server);
  }

  private jobAt({ server, model }: Place): Job | undefined {
    return this.jobs.find(({ pull }) => pull.server === server && isSameName(pull.model, model));
  }

  private remove(place: Place): void {
    const job = this.jobAt(place);
    job?.attempt?.abort();
    this.jobs = this.jobs.filter((other) => other !== job);
  }

  private update(job: Job, change: Partial<Pull>): void {
    Object.assign(job.pull, change);
    this.post();
  }

  private post(): void {
    clearTimeout(this.progressTimer);
    this.progressTimer = undefined;
    this.onChange(this.list());
  }
}

function explain(error: unknown, { model, stage }: Pull): string {
  if (error instanceof ServerFailure) {
    if (error.says(/manifest: file does not exist/)) return `The registry has no ${model}. Check its name and tag.`;
    // An error inside the stream has no status, and is about the registry or the disk.
    if (!error.status) return `Ollama says: ${error.options.detail}`;
  } else if (error instanceof Failure && error.options.transient && stage !== 'manifest') {
    return 'The connection broke off. Retry goes on from what has been downloaded.';
  }
  return describeFailure(error);
}
