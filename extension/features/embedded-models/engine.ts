import { exactCount } from '../../../shared/amounts';
import type { Generated, Prompt } from '../../../shared/embedded';
import { isEmbedded, type ProviderKind } from '../../../shared/models';
import { unlessAborted } from '../../core/abort';
import { Serial } from '../../core/serial';
import type { ModelSettings } from '../../providers/provider';
import { embeddedModelOf, loadKeyOf, nameOf, type EmbeddedModel } from './embedded-model';
import { explain } from './failures';
import type { Job } from './job';
import { Loader, type LoaderHost } from './loader';
import type { PageWorker, PageWorkers } from './page-workers';

const READING = 'Reading the chat';

/** Holds one model in memory, and gives it one request at a time. */
export class Engine {
  private readonly loader: Loader;
  private readonly queue = new Serial();
  private loaded?: { key: string; worker: PageWorker };
  private jobs = 0;

  constructor(
    private readonly workers: PageWorkers,
    host: LoaderHost,
  ) {
    this.loader = new Loader(workers, host);
  }

  async generate(model: EmbeddedModel, prompt: Prompt, job: Job): Promise<Generated> {
    if (this.jobs++ > 0) job.emit({ type: 'progress', stage: 'Waiting for the model to finish another reply' });
    const work = this.queue.run(() => this.answer(model, prompt, job)).finally(() => this.jobs--);
    return unlessAborted(work, job.signal);
  }

  /** Frees the loaded model, unless it is this one. A reply under way keeps it. */
  unloadUnless(provider: ProviderKind, settings: ModelSettings): void {
    const wanted = isEmbedded(provider) && loadKeyOf(embeddedModelOf(provider, settings));
    if (this.jobs === 0 && this.loaded?.key !== wanted) this.unload();
  }

  /** The bytes held in each folder. */
  listDownloads(): Promise<Record<string, number>> {
    return this.withStore((store, signal) => store.call('list', null, signal));
  }

  async removeDownloads(folders: string[]): Promise<void> {
    if (this.jobs > 0) throw new Error('A model in this window is working. Stop it, or wait for it to finish.');
    this.unload();
    for (const folder of folders) this.loader.withdrawConsent(folder);
    await this.queue.run(() =>
      this.withStore(async (store, signal) => {
        for (const folder of folders) await store.call('discard', { folder }, signal);
      }),
    );
  }

  private async answer(model: EmbeddedModel, prompt: Prompt, job: Job): Promise<Generated> {
    const { signal, emit } = job;
    signal.throwIfAborted();
    const worker = await this.workerFor(model, job);
    emit({ type: 'progress', stage: READING });
    try {
      return await worker.call('generate', prompt, signal, (update) => {
        if (update.type !== 'progress') return emit(update);
        emit({
          type: 'progress',
          stage: READING,
          amount: `${exactCount(update.done)} of ${exactCount(update.total)} tokens`,
        });
      });
    } catch (error) {
      throw explain(error, model, `${nameOf(model)} failed while answering.`);
    }
  }

  private async workerFor(model: EmbeddedModel, job: Job): Promise<PageWorker> {
    const key = loadKeyOf(model);
    if (this.loaded?.key === key && !this.loaded.worker.life.aborted) return this.loaded.worker;
    this.unload();
    const worker = await this.loader.load(model, job);
    this.loaded = { key, worker };
    return worker;
  }

  private unload(): void {
    this.loaded?.worker.end();
    this.loaded = undefined;
  }

  private async withStore<Value>(act: (store: PageWorker, signal: AbortSignal) => Promise<Value>): Promise<Value> {
    const { signal } = new AbortController();
    const store = await this.workers.start('downloads', signal);
    return act(store, signal).finally(() => store.end());
  }
}
