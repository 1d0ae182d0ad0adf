/** The only command that is ever run on a host. */
export const GPU_QUERY: string =
  'nvidia-smi --query-gpu=name,memory.used,memory.total,utilization.gpu --format=csv,noheader,nounits';

/** A figure that the card does not report is absent. */
export interface Gpu {
  name: string;
  usedMiB?: number;
  totalMiB?: number;
  loadPercent?: number;
}

/** A figure may be `[N/A]` or `[Not Supported]`. */
const FIGURE = String.raw`, (\d+|\[[^\]]*\]|N/A)`;
const ROW = new RegExp(String.raw`^(\P{Cc}{1,100}?)${FIGURE.repeat(3)}$`, 'u');

/** Other lines are left out: the user's shell may print its own. */
export function parseGpus(output: string): Gpu[] {
  return output.split('\n').flatMap((line) => {
    const [, name, ...figures] = ROW.exec(line.trim()) ?? [];
    const [usedMiB, totalMiB, loadPercent] = figures.map((text) => (/^\d/.test(text) ? Number(text) : undefined));
    return name ? [{ name, usedMiB, totalMiB, loadPercent }] : [];
  });
}

export function describeGpu({ name, usedMiB, totalMiB, loadPercent }: Gpu): string {
  const gib = (mib: number) => (mib / 1024).toFixed(1);
  const memory = usedMiB !== undefined && totalMiB !== undefined && `${gib(usedMiB)}/${gib(totalMiB)} GiB`;
  return [name, memory, loadPercent !== undefined && `${Math.round(loadPercent)}% load`].filter(Boolean).join(' · ');
}

/** One line for them all: their memory added up, and their mean load. */
export function summarizeGpus(gpus: Gpu[]): string | undefined {
  const [first, second] = gpus;
  if (!first || !second) return first && describeGpu(first);
  const sum = (figure: Exclude<keyof Gpu, 'name'>) =>
    gpus.every((gpu) => gpu[figure] !== undefined) ? gpus.reduce((total, gpu) => total + gpu[figure]!, 0) : undefined;
  const load = sum('loadPercent');
  return describeGpu({
    name: gpus.every(({ name }) => name === first.name) ? `${gpus.length} × ${first.name}` : `${gpus.length} GPUs`,
    usedMiB: sum('usedMiB'),
    totalMiB: sum('totalMiB'),
    loadPercent: load && load / gpus.length,
  });
}
