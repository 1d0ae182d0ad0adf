import type { ModelCatalog, ModelChoice } from '../../../../shared/models';

export function choice(id: string, more: Partial<ModelChoice> = {}): ModelChoice {
  return {
    id,
    label: id,
    server: 'one.test',
    source: 'profile',
    efforts: [],
    defaultEffort: 'auto',
    needsKey: false,
    ...more,
  };
}

export function catalog(choices: ModelChoice[], more: Partial<ModelCatalog> = {}): ModelCatalog {
  return { choices, defaultModel: choices[0]?.id ?? '', problems: [], firstRun: false, ...more };
}
