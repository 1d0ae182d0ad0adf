import type { InstalledModel } from '../../../shared/ollama';

/** In billions of parameters. Below the first a model loses its way among tools; above the last few machines keep up. */
const SMALLEST_CAPABLE = 3;
const BALANCED = 12;
const LARGEST_PRACTICAL = 35;

/** A suggestion is wanted within a pause in typing. */
const QUICK = 1.5;
const LARGEST_QUICK = 8;

const SCALES: Record<string, number> = { K: 1e-6, M: 1e-3, B: 1, T: 1e3 };

/** The model that Auto stands for. It always runs on the server itself. */
export function chooseAuto(models: InstalledModel[]): InstalledModel | undefined {
  return models
    .filter(({ canChat, isCloud }) => canChat && !isCloud)
    .map((model) => ({ model, faults: faultsOf(model) }))
    .sort((a, b) => a.faults.map((fault, index) => fault - b.faults[index]!).find(Boolean) ?? 0)[0]?.model;
}

/** A small code model that fills in the middle, for Auto's suggestions. */
export function chooseSuggester(models: InstalledModel[]): InstalledModel | undefined {
  const distance = (model: InstalledModel) => Math.abs(Math.log(billionsOf(model) / QUICK));
  return models
    .filter((model) => model.capabilities?.includes('insert') && !model.isCloud && billionsOf(model) <= LARGEST_QUICK)
    .sort((a, b) => distance(a) - distance(b))[0];
}

function billionsOf({ parameters = '' }: InstalledModel): number {
  const [, count, unit = ''] = /^([\d.]+)([KMBT])$/.exec(parameters) ?? [];
  return Number(count) * (SCALES[unit] ?? NaN) || 1;
}

/** The gravest comes first, and less is better. */
function faultsOf(model: InstalledModel): number[] {
  const { capabilities } = model;
  const billions = billionsOf(model);
  return [
    !capabilities,
    !capabilities?.includes('tools'),
    billions < SMALLEST_CAPABLE,
    billions > LARGEST_PRACTICAL,
    capabilities?.includes('thinking') ?? false,
    Math.abs(Math.log(billions / BALANCED)),
  ].map(Number);
}
