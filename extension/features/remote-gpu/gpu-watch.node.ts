import { sleep } from '../../core/abort';
import { GPU_QUERY, parseGpus, type Gpu } from './gpus';
import type { Link } from './link.node';

export const REFRESH_MS: number = 15_000;
const MAX_OUTPUT = 16_000;
const COMMAND_NOT_FOUND = 127;

export interface GpuReading {
  gpus: Gpu[];
  /** Why there are none. */
  problem?: string;
}

/** Reports until `signal` aborts. A host that shows no GPU at first is not asked again. */
export async function watchGpus(link: Link, signal: AbortSignal, report: (reading: GpuReading) => void): Promise<void> {
  for (let isFirst = true; !signal.aborted; isFirst = false) {
    // A query that hangs is waited for, since more of them would pile up on the host. Its old figures go.
    const late = setTimeout(() => signal.aborted || report(none('nvidia-smi does not answer.')), REFRESH_MS);
    const reading = await readGpus(link).catch(() => none('The host does not let this user run nvidia-smi.'));
    clearTimeout(late);
    if (signal.aborted) return;
    report(reading);
    if (isFirst && reading.problem) return;
    await sleep(REFRESH_MS, signal).catch(() => {});
  }
}

async function readGpus(link: Link): Promise<GpuReading> {
  const channel = await link.run(GPU_QUERY);
  let output = '';
  channel.setEncoding('utf8').on('data', (text: string) => (output = (output + text).slice(-MAX_OUTPUT)));
  channel.stderr.resume();
  channel.end();
  const exitCode = await new Promise((resolve) => channel.on('close', resolve));
  const gpus = parseGpus(output);
  if (gpus.length > 0) return { gpus };
  if (exitCode === COMMAND_NOT_FOUND) return none('No NVIDIA GPU was found: the host has no nvidia-smi.');
  if (exitCode !== 0) return none('No NVIDIA GPU was found: nvidia-smi failed.');
  return none(output.trim() ? 'The output of nvidia-smi could not be read.' : 'No NVIDIA GPU was found.');
}

function none(problem: string): GpuReading {
  return { gpus: [], problem };
}
