import type { Effort } from '../../../shared/models';
import type { InstalledModel } from '../../../shared/ollama';
import { effortsFor } from '../efforts';
import { AUTO_MODEL, type ListedModel } from '../provider';
import { chooseAuto } from './auto';

/** The models that can chat, after Auto. */
export function pickerEntries(installed: InstalledModel[]): ListedModel[] {
  const entries = installed
    .filter(({ canChat }) => canChat)
    .map((model) => ({ model: model.name, efforts: effortsOf(model), isCloud: model.isCloud }));
  const auto = chooseAuto(installed);
  return auto ? [{ model: AUTO_MODEL, standsFor: auto.name, efforts: effortsOf(auto) }, ...entries] : entries;
}

function effortsOf({ name, capabilities }: InstalledModel): Effort[] | undefined {
  if (!capabilities) return undefined;
  if (!capabilities.includes('thinking')) return [];
  // The server says that a model thinks, but not whether it has levels.
  const byName = effortsFor('ollama', name);
  return byName.length > 0 ? byName : ['auto', 'none', 'high'];
}
