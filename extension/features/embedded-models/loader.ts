import { byteSize } from '../../../shared/amounts';
import type { BrowserFacts, Device } from '../../../shared/embedded';
import { unlessAborted } from '../../core/abort';
import { Failure } from '../../core/failure';
import { bytesOf, download, findLacks, type Lack } from './download';
import { folderOf, loadKeyOf, nameOf, type EmbeddedModel } from './embedded-model';
import { explain, isOutOfMemory } from './failures';
import { hubSource } from './hub';
import type { Job } from './job';
import { liteRtSource } from './litert-runtime';
import { WorkerError, type PageWorker, type PageWorkers } from './page-workers';

export interface LoaderHost {
  /** Each is empty for the usual address. */
  mirrors(): { models: string; runtime: string };
  /** Asks the user whether to download. */
  confirm(question: string, detail: string): PromiseLike<boolean>;
}

interface Obtained {
  browser: BrowserFacts;
  /** The model's download has only now been completed. */
  isNew: boolean;
}

/** Takes a model from its name to a worker that has it loaded. */
export class Loader {
  /** The hosts that each folder may come from. Retry does not ask again. */
  private readonly allowed = new Map<string, string[]>();
  /** By load key. After Stop the model goes straight to the CPU. */
  private readonly failedOnGpu = new Set<string>();

  constructor(
    private readonly workers: PageWorkers,
    private readonly host: LoaderHost,
  ) {}

  async load(model: EmbeddedModel, job: Job): Promise<PageWorker> {
    job.emit({ type: 'progress', stage: 'Looking for the model' });
    const store = await this.workers.start('downloads', job.signal);
    try {
      const { browser, isNew } = await this.obtain(store, model, job).catch((error: unknown) => {
        throw explain(error, model, `${nameOf(model)} could not be stored in this window.`);
      });
      return await this.start(model, browser, job).catch(async (error: unknown) => {
        const advice = await discardIfSuspect(store, model, isNew, error, job);
        throw explain(error, model, `${nameOf(model)} could not be loaded.`, advice);
      });
    } finally {
      store.end();
    }
  }

  /** The next download of this folder asks again. */
  withdrawConsent(folder: string): void {
    this.allowed.delete(folder);
  }

  private async obtain(store: PageWorker, model: EmbeddedModel, job: Job): Promise<Obtained> {
    const browser = await store.call('probe', null, job.signal);
    if (model.runtime === 'litert' && !browser.hasWebGpu) {
      throw new Failure(`${nameOf(model)} needs WebGPU, which this window does not have.`, {
        detail: 'Nothing was downloaded. Turn on hardware acceleration, or choose a model that also runs on the CPU.',
        remedy: 'choose-model',
      });
    }
    const mirrors = this.host.mirrors();
    const runtime = model.runtime === 'litert' ? [liteRtSource(browser, mirrors.runtime)] : [];
    const lacks = await findLacks(store, [...runtime, hubSource(model, mirrors.models)], job);
    if (bytesOf(lacks).missing > 0) await this.ask(model, lacks, browser, job);
    await download(store, lacks, job);
    this.withdrawConsent(folderOf(model));
    return { browser, isNew: lacks.some(({ source }) => source.folder === folderOf(model)) };
  }

  private async ask(model: EmbeddedModel, lacks: Lack[], browser: BrowserFacts, { signal, emit }: Job): Promise<void> {
    const hosts = [...new Set(lacks.map(({ source }) => new URL(source.base).host))];
    if (hosts.every((host) => this.allowed.get(folderOf(model))?.includes(host))) return;
    emit({ type: 'progress', stage: 'Waiting for you to allow the download', asks: true });
    const { total, missing } = bytesOf(lacks);
    const size = missing < total ? `the remaining ${byteSize(missing)} of ${byteSize(total)}` : byteSize(total);
    const detail = [
      `It comes from ${hosts.join(' and ')}, and is kept for next time. It runs on this device, so your chats go to no model server.`,
      ...(browser.hasWebGpu
        ? []
        : ['This window has no WebGPU, so it will run on the CPU, where a reply can take minutes.']),
    ].join('\n\n');
    if (!(await unlessAborted(this.host.confirm(`Download ${nameOf(model)} (${size})?`, detail), signal))) {
      throw new Failure(`${nameOf(model)} was not downloaded.`, { detail: 'Retry asks again.', isFinal: true });
    }
    this.allowed.set(folderOf(model), hosts);
  }

  private async start(model: EmbeddedModel, browser: BrowserFacts, job: Job): Promise<PageWorker> {
    if (model.runtime === 'litert') return this.startLiteRt(model, browser, job);
    if (!browser.hasWebGpu || this.failedOnGpu.has(loadKeyOf(model))) return this.startOnnx(model, 'wasm', job);
    try {
      return await this.startOnnx(model, 'webgpu', job);
    } catch (error) {
      if (!(error instanceof WorkerError)) throw error;
      // The runtime cannot start twice in one worker.
      const worker = await this.startOnnx(model, 'wasm', job);
      this.failedOnGpu.add(loadKeyOf(model));
      const title = 'The GPU could not run this model, so it runs on the CPU, which is slower.';
      job.emit({ type: 'warning', title, detail: error.message });
      return worker;
    }
  }

  private async startOnnx(model: EmbeddedModel, device: Device, { signal, emit }: Job): Promise<PageWorker> {
    emit({ type: 'progress', stage: `Loading the model on the ${device === 'wasm' ? 'CPU' : 'GPU'}` });
    const worker = await this.workers.start(`transformers-${device}`, signal);
    await worker.call('loadOnnx', { folder: folderOf(model), dtype: model.variant, device }, signal);
    return worker;
  }

  private async startLiteRt(model: EmbeddedModel, browser: BrowserFacts, { signal, emit }: Job): Promise<PageWorker> {
    emit({ type: 'progress', stage: 'Loading the model on the GPU' });
    const worker = await this.workers.start('litert', signal);
    const folders = { folder: folderOf(model), runtimeFolder: liteRtSource(browser, '').folder };
    await worker.call('loadLiteRt', { ...folders, windowTokens: model.windowTokens }, signal);
    return worker;
  }
}

/** Files that came without checksums may be why it failed, and would then fail every retry. Returns what to tell the user. */
async function discardIfSuspect(
  store: PageWorker,
  model: EmbeddedModel,
  isNew: boolean,
  error: unknown,
  { signal }: Job,
): Promise<string | undefined> {
  if (!(error instanceof WorkerError) || isOutOfMemory(error)) return undefined;
  const folder = folderOf(model);
  if ((await store.call('inspect', { folder }, signal)).seal?.isHashed) return undefined;
  // These may have loaded before, and the user may be offline.
  if (!isNew) return 'Its files came without checksums. If it keeps failing, run Outrigger: Remove Downloaded Models.';
  await store.call('discard', { folder }, signal);
  return 'Its files came without checksums and may be damaged, so they were discarded. Retry downloads them again.';
}
