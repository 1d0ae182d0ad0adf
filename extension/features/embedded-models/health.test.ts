import { expect, it } from 'vitest';
import type { Notifications } from '../../../shared/contract';
import type { View } from '../../core/views';
import { findingsOf } from '../../testing/health';
import { webGpuChecks } from './health';
import { PageWorkers } from './page-workers';

it.each([
  [true, 'litert', 'passed'],
  [false, 'litert', 'failed'],
  [false, 'transformers', 'failed'],
  [false, 'ollama', 'inapplicable'],
] as const)('with WebGPU %s and a model of %s, is %s', async (hasWebGpu, provider, state) => {
  const workers = new PageWorkers({ notify() {}, page: () => Promise.reject(new Error('The side bar was opened.')) });
  const told: string[] = [];
  const view = {
    page: async () => new AbortController().signal,
    notify(name: string, { worker }: Notifications['embedded/end']) {
      told.push(name);
      workers.receive(worker, { type: 'result', value: { hasWebGpu, hasRelaxedSimd: true, hasJspi: true } });
    },
  } as View;
  const modelOf = () => ({ server: { provider }, settings: { model: 'small' } });
  expect(await findingsOf(webGpuChecks(workers, modelOf, { selection: {}, view }))).toMatchObject({
    WebGPU: { state },
  });
  expect(told).toEqual(['embedded/call', 'embedded/end']);
});
