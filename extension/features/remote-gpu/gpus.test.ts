import { afterEach, expect, it, vi } from 'vitest';
import { eventually } from '../../../shared/testing/waiting';
import { REFRESH_MS } from './gpu-watch.node';
import { describeGpu, GPU_QUERY, parseGpus, summarizeGpus } from './gpus';
import { remoteRig } from './testing/rig';

afterEach(() => void vi.useRealTimers());

const RTX = 'NVIDIA GeForce RTX 4090, 6144, 24564, 37\n';

async function connectedWith(output?: { text: string; status?: number | 'never' }) {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  const rig = await remoteRig({ output });
  await rig.connect();
  return rig;
}

it.each([
  [RTX, 'NVIDIA GeForce RTX 4090 · 6.0/24.0 GiB · 37% load'],
  ['A100, 1024, 81920, 100\r\nA100, 0, 81920, 0\r\n', '2 × A100 · 1.0/160.0 GiB · 50% load'],
  ['A100, 0, 40960, 0\nT4, 0, 15360, [Not Supported]\n', '2 GPUs · 0.0/55.0 GiB'],
  ['NVIDIA GB10, [N/A], [N/A], 0\n', 'NVIDIA GB10 · 0% load'],
  ['Welcome, Ada, to, this, host\nT4, rev. 2, 512, 15360, 1', 'T4, rev. 2 · 0.5/15.0 GiB · 1% load'],
  ['No devices were found\n', undefined],
])('sums up %j', (output, line) => {
  expect(summarizeGpus(parseGpus(output))).toBe(line);
});

it('refreshes the figures with one fixed query, and leaves the pickers alone', async () => {
  const { ssh, state, editor, listed } = await connectedWith({ text: RTX });
  await eventually(() => expect(state.servers[0]!.tunnel!.hardware).toContain('37% load'));
  editor.onModelsChanged.mockClear();

  ssh.options.output = { text: 'T4, 0, 15360, 5\nT4, 1024, 15360, 95\n' };
  await vi.advanceTimersByTimeAsync(REFRESH_MS);
  await eventually(() => expect(state.servers[0]!.tunnel!.hardware).toBe('2 × T4 · 1.0/30.0 GiB · 50% load'));
  expect(listed().hardware).toEqual(parseGpus(ssh.options.output.text).map(describeGpu));
  expect(editor.onListChanged.mock.lastCall![0].hosts).toEqual([listed()]);
  expect(editor.onModelsChanged).not.toHaveBeenCalled();
  expect(ssh.commands).toEqual([GPU_QUERY, GPU_QUERY]);
});

it.each([
  [undefined, 'the host has no nvidia-smi'],
  [{ text: 'Failed to initialize NVML: Driver/library version mismatch', status: 18 }, 'nvidia-smi failed'],
  [{ text: '<html>' }, 'could not be read'],
])('stays connected without a GPU, and says why: %j', async (output, reason) => {
  const { state, listed } = await connectedWith(output);
  await eventually(() => expect(listed().hardware).toEqual([expect.stringContaining(reason)]));
  expect([listed().state, state.servers[0]!.tunnel!.hardware]).toEqual(['connected', undefined]);
  expect(vi.getTimerCount()).toBe(0);
});

it('drops its figures when a query hangs, and starts no other', async () => {
  const { ssh, listed } = await connectedWith({ text: RTX });
  await eventually(() => expect(listed().hardware).toHaveLength(1));
  ssh.options.output = { text: '', status: 'never' };
  await vi.advanceTimersByTimeAsync(10 * REFRESH_MS);
  expect(listed().hardware).toEqual(['nvidia-smi does not answer.']);
  await eventually(() => expect(ssh.commands).toHaveLength(2));
  expect(vi.getTimerCount()).toBe(0);
});
