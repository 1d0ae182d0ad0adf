import * as z from 'zod';
import type { Update, WorkerCalls, WorkerKind } from '../../../shared/embedded';
import { unlessAborted } from '../../core/abort';
import { Failure } from '../../core/failure';
import type { View } from '../../core/views';

type Method = keyof WorkerCalls;
type Result<Name extends Method> = ReturnType<WorkerCalls[Name]>;
type Page = Pick<View, 'page' | 'notify'>;

const count = z.number().min(0);

const report = z.discriminatedUnion('type', [
  z.object({ type: z.literal('progress'), done: count, total: count }),
  z.object({ type: z.enum(['answer', 'reasoning']), text: z.string() }),
  z.object({ type: z.literal('result'), value: z.unknown().optional() }),
  z.object({ type: z.literal('failure'), message: z.string() }),
]);

const results: { [Name in Method]: z.ZodType<Result<Name>> } = {
  probe: z.object({ hasWebGpu: z.boolean(), hasRelaxedSimd: z.boolean(), hasJspi: z.boolean() }),
  inspect: z.object({ seal: z.object({ isHashed: z.boolean() }).optional(), held: z.record(z.string(), count) }),
  append: z.void(),
  seal: z.array(z.string()),
  discard: z.void(),
  list: z.record(z.string(), count),
  loadOnnx: z.void(),
  loadLiteRt: z.void(),
  generate: z.object({
    ending: z.enum(['complete', 'output-limit', 'too-long']),
    inputTokens: count.optional(),
    outputTokens: count.optional(),
    cacheReadTokens: count.optional(),
  }),
};

/** What a worker threw, in its runtime's words. */
export class WorkerError extends Error {}

/** The host's hold on the workers of a page, which is `view`'s unless another is named. */
export class PageWorkers {
  private readonly running = new Map<string, PageWorker>();

  constructor(private readonly view: Page) {}

  async start(kind: WorkerKind, signal: AbortSignal, view: Page = this.view): Promise<PageWorker> {
    const worker = new PageWorker(kind, view, await unlessAborted(view.page(), signal));
    this.running.set(worker.id, worker);
    worker.life.addEventListener('abort', () => this.running.delete(worker.id));
    return worker;
  }

  /** A worker that was ended may still have reports on their way. */
  receive(id: string, message: unknown): void {
    this.running.get(id)?.receive(message);
  }
}

/** Takes one call at a time. A call that fails or is stopped ends the worker, so nothing of it is left for the next. */
export class PageWorker {
  readonly id: string = crypto.randomUUID();
  private readonly ending = new AbortController();
  /** Aborts when the worker has ended. */
  readonly life: AbortSignal = this.ending.signal;
  private listener?: (message: unknown) => void;

  constructor(
    private readonly kind: WorkerKind,
    private readonly view: Page,
    pageLife: AbortSignal,
  ) {
    const lose = () => this.ending.abort(new Failure('The chat view was reloaded, and the model ran inside it.'));
    if (pageLife.aborted) lose();
    pageLife.addEventListener('abort', lose, { signal: this.life });
  }

  async call<Name extends Method>(
    method: Name,
    params: Parameters<WorkerCalls[Name]>[0],
    signal: AbortSignal,
    onUpdate?: (update: Update) => void,
  ): Promise<Result<Name>> {
    try {
      signal.throwIfAborted();
      this.life.throwIfAborted();
      const result = new Promise((resolve, reject) => {
        this.listener = (message) => {
          const { data, error } = report.safeParse(message);
          if (!data) reject(error);
          else if (data.type === 'result') resolve(data.value);
          else if (data.type === 'failure') reject(new WorkerError(data.message));
          else onUpdate?.(data);
        };
      });
      this.view.notify('embedded/call', { worker: this.id, kind: this.kind, call: { method, params } });
      const schema: z.ZodType<Result<Name>> = results[method];
      return schema.parse(await unlessAborted(unlessAborted(result, this.life), signal));
    } catch (error) {
      this.end();
      throw error;
    } finally {
      this.listener = undefined;
    }
  }

  receive(message: unknown): void {
    if (this.listener) this.listener(message);
    // A runtime can also fail between calls, as when its GPU is lost.
    else if (report.safeParse(message).data?.type === 'failure') this.end();
  }

  end(): void {
    if (this.life.aborted) return;
    this.ending.abort(new Failure('The model was unloaded.'));
    this.view.notify('embedded/end', { worker: this.id });
  }
}
