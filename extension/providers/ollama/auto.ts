import type { InstalledModel } from '../../../shared/ollama';

/** In billions of parameters. Below the first a model loses its way among tools; above the last few machines keep up. */
const SMALLEST_CAPABLE = 3;
const BALANCED = 12;
const LARGEST_PRACTICAL = 35;

const SCALES: Record<string, number> = { K: 1e-6, M: 1e-3, B: 1, T: 1e3 };

/** The model that Auto stands for. It always runs on the server itself. */
export function chooseAuto(models: InstalledModel[]): InstalledModel | undefined {
  return models
    .filter(({ canChat, isCloud }) => canChat && !isCloud)
    .map((model) => ({ model, faults: faultsOf(model) }))
    .sort((a, b) => a.faults.map((fault, index) => fault - b.faults[index]!).find(Boolean) ?? 0)[0]?.model;
}

/** The gravest comes first, and less is better. */
function faultsOf({ capabilities, parameters = '' }: InstalledModel): number[] {
  const [, count, unit = ''] = /^([\d.]+)([KMBT])$/.exec(parameters) ?? [];
  const billions = Number(count) * (SCALES[unit] ?? NaN) || 1;
  return [
    !capabilities,
    !capabilities?.includes('tools'),
    billions < SMALLEST_CAPABLE,
    billions > LARGEST_PRACTICAL,
    capabilities?.includes('thinking') ?? false,
    Math.abs(Math.log(billions / BALANCED)),
  ].map(Number);
}
