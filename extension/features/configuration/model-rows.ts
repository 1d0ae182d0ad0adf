import { exactCount } from '../../../shared/amounts';
import type { ConfigurationRow, Place } from '../../../shared/contract/configuration';
import { effortLabels } from '../../../shared/effort-labels';
import type { Selection } from '../../../shared/models';
import { isFromPreset } from '../../core/chat/preset-parts';
import { describeFailure, Failure } from '../../core/failure';
import type { ModelSetup } from '../../core/model-setup';
import { originOf, row, type Origin, type SettingOrigin } from './rows';

const PROFILES: Place = { setting: 'profiles' };

export function tokens(count: number): string {
  return `${exactCount(count)} tokens`;
}

export function modelRows(setup: ModelSetup, selection: Selection, fromSetting: SettingOrigin): ConfigurationRow[] {
  const { effort } = setup;
  const place = effort.source === 'profile' ? PROFILES : { dialog: 'effort' };
  return [
    row(
      'Model',
      setup.label,
      modelOrigin(selection, fromSetting, setup.id),
      setup.description,
      ...fromSetting('profiles', undefined).notes.map((note) => `Profiles: ${note}`),
    ),
    {
      ...row('Reasoning', effortLabels[effort.value], originOf(effort, place)),
      problem: effort.problem,
    },
  ];
}

export function unusableModelRow(error: unknown, selection: Selection, fromSetting: SettingOrigin): ConfigurationRow {
  const origin = modelOrigin(selection, fromSetting);
  const hasMistake = error instanceof Failure && error.options.remedy === 'open-settings';
  const place = hasMistake ? PROFILES : origin.place;
  return { ...row('Model', 'Unavailable', { ...origin, place }), problem: describeFailure(error) };
}

function modelOrigin(selection: Selection, fromSetting: SettingOrigin, id?: string): Origin {
  if (selection.model === undefined) return fromSetting('defaultProfile', id);
  return originOf({ source: isFromPreset(selection, 'model') ? 'preset' : 'chat' }, { dialog: 'models' });
}

export function windowRows({ window, reserve, outputCap, limits }: ModelSetup): ConfigurationRow[] {
  const isOllamas = limits.runtime === 'ollama' && window.source === 'server';
  return [
    window.value === undefined
      ? row('Context window', 'Unknown', { notes: [], place: PROFILES }, 'Set contextWindowTokens in a profile.')
      : row(
          'Context window',
          tokens(window.value),
          originOf(window, isOllamas ? { setting: 'ollama.contextWindow' } : PROFILES),
          isOllamas && 'It follows outrigger.ollama.contextWindow or the Modelfile, up to the trained length.',
        ),
    row('Reserved for the reply', tokens(reserve.value), originOf(reserve, PROFILES)),
    row('Output cap', outputCap.value ? tokens(outputCap.value) : 'Left to the server', originOf(outputCap, PROFILES)),
  ];
}
