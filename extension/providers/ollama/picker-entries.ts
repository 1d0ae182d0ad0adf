import type { Ability, Effort } from '../../../shared/models';
import type { InstalledModel } from '../../../shared/ollama';
import { effortsFor } from '../efforts';
import { AUTO_MODEL, type ListedModel } from '../provider';
import { chooseAuto, chooseSuggester } from './auto';

const ABILITIES: Ability[] = ['tools', 'vision', 'thinking'];

/** The models that can chat, after Auto. */
export function pickerEntries(installed: InstalledModel[]): ListedModel[] {
  const entries = installed
    .filter(({ canChat }) => canChat)
    .map((model) => ({ model: model.name, ...traitsOf(model), isCloud: model.isCloud }));
  const auto = chooseAuto(installed);
  if (!auto) return entries;
  const fillsWith = chooseSuggester(installed)?.name;
  return [{ model: AUTO_MODEL, standsFor: auto.name, fillsWith, ...traitsOf(auto) }, ...entries];
}

function traitsOf(model: InstalledModel): Pick<ListedModel, 'efforts' | 'abilities'> {
  return { efforts: effortsOf(model), abilities: ABILITIES.filter((name) => model.capabilities?.includes(name)) };
}

function effortsOf({ name, capabilities }: InstalledModel): Effort[] | undefined {
  if (!capabilities) return undefined;
  if (!capabilities.includes('thinking')) return [];
  // The server says that a model thinks, but not whether it has levels.
  const byName = effortsFor('ollama', name);
  return byName.length > 0 ? byName : ['auto', 'none', 'high'];
}
