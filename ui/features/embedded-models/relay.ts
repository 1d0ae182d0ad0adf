import cpuLoaderUrl from 'onnxruntime-web/ort-wasm-simd-threaded.mjs?url';
import cpuWasmUrl from 'onnxruntime-web/ort-wasm-simd-threaded.wasm?url';
import gpuLoaderUrl from 'onnxruntime-web/ort-wasm-simd-threaded.asyncify.mjs?url';
import gpuWasmUrl from 'onnxruntime-web/ort-wasm-simd-threaded.asyncify.wasm?url';
import type { Notifications } from '../../../shared/contract';
import type { Report, WorkerKind } from '../../../shared/embedded';
import { messageOf } from '../../../shared/errors';
import { reportProblem } from '../../shell/problems';
import { rpc } from '../../shell/rpc';
import downloadsUrl from './workers/downloads?worker&url';
import liteRtUrl from './workers/litert?worker&url';
import transformersUrl from './workers/transformers?worker&url';

/** Each worker's script, then the files of the extension that it needs. It cannot fetch them itself. */
const PARTS: Record<WorkerKind, [script: string, ...assets: string[]]> = {
  downloads: [downloadsUrl],
  'transformers-webgpu': [transformersUrl, gpuLoaderUrl, gpuWasmUrl],
  // The build for WebGPU lacks some operators on the CPU, such as the one for quantized embeddings.
  'transformers-wasm': [transformersUrl, cpuLoaderUrl, cpuWasmUrl],
  litert: [liteRtUrl],
};

const workers = new Map<string, Promise<{ worker: Worker; assets: Blob[] }>>();

export function call({ worker: id, kind, call: order }: Notifications['embedded/call']): void {
  const tell = (report: Report) => void rpc.request('embedded/report', { worker: id, report }).catch(reportProblem);
  const starting = workers.get(id) ?? start(kind, tell);
  workers.set(id, starting);
  starting
    .then(({ worker, assets }) => worker.postMessage({ ...order, assets }, []))
    .catch((error: unknown) => tell({ type: 'failure', message: messageOf(error) }));
}

export function end(id: string): void {
  const starting = workers.get(id);
  workers.delete(id);
  // One that failed to start has been reported.
  starting?.then(({ worker }) => worker.terminate()).catch(() => {});
}

async function start(kind: WorkerKind, tell: (report: Report) => void): Promise<{ worker: Worker; assets: Blob[] }> {
  const [script, ...assets] = await Promise.all(PARTS[kind].map(fetchPart));
  const address = URL.createObjectURL(new Blob([script!], { type: 'text/javascript' }));
  const worker = new Worker(address, { name: `outrigger-${kind}` });
  URL.revokeObjectURL(address);
  worker.addEventListener('message', ({ data }: MessageEvent<Report>) => tell(data));
  worker.addEventListener('error', ({ message }) =>
    tell({ type: 'failure', message: message || 'Its worker failed.' }),
  );
  return { worker, assets };
}

async function fetchPart(url: string): Promise<Blob> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`A file of the extension could not be read (HTTP ${response.status}).`);
  return response.blob();
}
