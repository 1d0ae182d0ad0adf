import { createHash } from 'node:crypto';
import { onTestFinished } from 'vitest';
import { startModelHub, type HubOptions } from '../../../../e2e/servers/model-hub';
import type { Notifications, Notify } from '../../../../shared/contract';
import type { ModelFile, Prompt, Update, WorkerKind } from '../../../../shared/embedded';
import { messageOf } from '../../../../shared/errors';
import type { EmbeddedKind } from '../../../../shared/models';
import type { ModelEvent, ModelRequest } from '../../../core/model';
import type { ModelSettings } from '../../../providers/provider';
import { Engine } from '../engine';
import { PageWorkers } from '../page-workers';
import { embeddedProvider } from '../provider';

export const REVISION = 'a'.repeat(40);
export const WEIGHTS = 'onnx/model_q4.onnx';

export const smallModel: ModelSettings = {
  model: 'test/small',
  revision: REVISION,
  dtype: 'q4',
  file: 'small.litertlm',
  contextWindowTokens: 4096,
  reservedOutputTokens: 512,
};

export const smallFiles: Record<string, Uint8Array> = {
  'config.json': Buffer.from('{}'),
  'tokenizer.json': Buffer.from('{}'),
  'tokenizer_config.json': Buffer.from('{}'),
  'onnx/model.onnx': Buffer.from('not the export that is asked for'),
  [WEIGHTS]: Buffer.alloc(9_000_000, 'weights'),
  'small.litertlm': Buffer.from('weights'),
};

/** The page's end of the calls, in memory. The real workers need a browser, and run in the end-to-end tests. */
function scriptedPage() {
  const files = new Map<string, Buffer>();
  const seals = new Map<string, ModelFile[]>();
  const inFolder = (folder: string) => [...files.keys()].filter((key) => key.startsWith(`${folder}|`));
  const isIntact = (bytes: Buffer, { size, hash }: ModelFile) =>
    bytes.length === size && (hash?.kind !== 'sha256' || createHash('sha256').update(bytes).digest('hex') === hash.hex);
  const calls = {
    probe: () => ({ hasWebGpu: false, hasRelaxedSimd: true, hasJspi: true }),
    inspect: ({ folder }: { folder: string }) => ({
      seal: seals.has(folder) ? { isHashed: seals.get(folder)!.every(({ hash }) => hash) } : undefined,
      held: Object.fromEntries(inFolder(folder).map((key) => [key.split('|')[1], files.get(key)!.length])),
    }),
    append({ folder, name, offset, bytes }: { folder: string; name: string; offset: number; bytes: Uint8Array }) {
      const held = files.get(`${folder}|${name}`) ?? Buffer.alloc(0);
      if (held.length !== offset) throw new Error(`A piece of ${name} came at ${offset}, after ${held.length} bytes.`);
      files.set(`${folder}|${name}`, Buffer.concat([held, bytes]));
    },
    seal({ folder, files: listed }: { folder: string; files: ModelFile[] }) {
      const damaged = listed.filter((file) => !isIntact(files.get(`${folder}|${file.name}`)!, file));
      for (const { name } of damaged) files.delete(`${folder}|${name}`);
      if (damaged.length === 0) seals.set(folder, listed);
      return damaged.map(({ name }) => name);
    },
    discard({ folder }: { folder: string }) {
      for (const key of inFolder(folder)) files.delete(key);
      seals.delete(folder);
    },
    loadOnnx(_params: { device: string }): unknown {
      return undefined;
    },
    loadLiteRt(): void {},
    generate(_prompt: Prompt, tell: (update: Update) => void): unknown {
      tell({ type: 'answer', text: 'Hello.' });
      return { ending: 'complete', inputTokens: 10, outputTokens: 2 };
    },
  };
  return { calls, held: (name: string) => [...files].find(([key]) => key.endsWith(`|${name}`))?.[1] };
}

/** The real provider and engine, between a loopback hub and a scripted page. */
export async function embeddedRig(options?: HubOptions, files = smallFiles) {
  const hub = await startModelHub({ 'test/small': { revision: REVISION, files } }, options);
  onTestFinished(() => hub.close());
  const { calls, held } = scriptedPage();
  const running = new Map<string, WorkerKind>();
  const made: Notifications['embedded/call'][] = [];
  let pageLife = new AbortController();

  async function answer({ worker, kind, call }: Notifications['embedded/call']) {
    running.set(worker, kind);
    made.push({ worker, kind, call });
    const tell = (report: unknown) => workers.receive(worker, report);
    try {
      tell({ type: 'result', value: await Reflect.get(calls, call.method)(call.params, tell) });
    } catch (error) {
      tell({ type: 'failure', message: messageOf(error) });
    }
  }
  const notify: Notify = (name, data) => {
    const order = data as Notifications['embedded/call'];
    if (name === 'embedded/call') void answer(order);
    else running.delete(order.worker);
  };
  const workers: PageWorkers = new PageWorkers({ notify, page: async () => pageLife.signal });
  const user = { allows: true, asked: [] as string[], mirrors: { models: hub.origin, runtime: hub.origin } };
  const engine = new Engine(workers, {
    mirrors: () => user.mirrors,
    confirm: async (question) => user.asked.push(question) > 0 && user.allows,
  });

  async function ask({
    provider = 'transformers' as EmbeddedKind,
    settings = smallModel,
    request = {} as Partial<ModelRequest>,
    signal = new AbortController().signal,
  } = {}) {
    const memory = { read: () => undefined, write() {} };
    const stream = embeddedProvider(engine).connect({ provider, endpoint: '', headers: {} }, settings, memory);
    const whole: ModelRequest = {
      system: 'Be brief.',
      messages: [{ role: 'user', text: 'Hi' }],
      tools: [],
      effort: 'auto',
    };
    const events: ModelEvent[] = [];
    for await (const event of stream({ ...whole, ...request }, signal)) events.push(event);
    return events;
  }

  return {
    hub,
    user,
    calls,
    held,
    engine,
    ask,
    running: () => [...running.values()],
    callsTo: (method: string) => made.filter(({ call }) => call.method === method),
    reloadPage() {
      running.clear();
      pageLife.abort();
      pageLife = new AbortController();
    },
  };
}
