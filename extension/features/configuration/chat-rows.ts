import type { ConfigurationRow, Place } from '../../../shared/contract/configuration';
import type { Selection } from '../../../shared/models';
import { activeSkill } from '../../core/chat/active-skill';
import { isFromPreset } from '../../core/chat/preset-parts';
import type { Parts } from '.';
import { originOf, row, type SettingOrigin } from './rows';

const MODE: Place = { dialog: 'mode' };
const PRESETS: Place = { dialog: 'presets' };

function capitalized(word: string): string {
  return word.charAt(0).toUpperCase() + word.slice(1);
}

export function modeRows({ mode, strategy }: Selection, usual: string, fromSetting: SettingOrigin): ConfigurationRow[] {
  return [
    row('Mode', capitalized(mode ?? 'agent'), originOf({ source: mode ? 'chat' : 'default' }, MODE)),
    row(
      'Strategy',
      capitalized(strategy ?? usual),
      strategy ? originOf({ source: 'chat' }, MODE) : fromSetting('agent.strategy', usual),
    ),
  ];
}

export async function approvalRow(
  { permissions, workspace }: Parts,
  fromSetting: SettingOrigin,
): Promise<ConfigurationRow> {
  const { mode, savedMode, problem } = await permissions.state();
  const value = mode === 'auto' ? 'Auto' : 'Ask first';
  const place = { dialog: 'permissions' };
  if (!workspace.isTrusted()) return row('Approval', value, originOf({ source: 'trust' }, place));
  if (problem) return row('Approval', value, originOf({ source: 'default', note: problem.message }, place));
  return row(
    'Approval',
    value,
    savedMode ? originOf({ source: 'saved' }, place) : fromSetting('toolApprovalMode', mode),
  );
}

export function presetRows(selection: Selection): ConfigurationRow[] {
  const { preset } = selection;
  if (!preset) return [row('Preset', 'None', { notes: [], place: PRESETS })];
  const { name, guidance, output } = preset;
  const replaced = [
    !isFromPreset(selection, 'model') && 'model',
    !isFromPreset(selection, 'effort') && 'reasoning',
    (activeSkill(selection) !== preset.skill || (preset.skill && selection.skill?.window)) && 'skill',
  ].filter(Boolean);
  const fromPreset = originOf({ source: 'preset' }, PRESETS);
  return [
    row(
      'Preset',
      name,
      originOf({ source: 'chat', note: 'As it was when it was applied.' }, PRESETS),
      replaced.length > 0 && `Changed in this chat since: ${replaced.join(', ')}.`,
    ),
    ...(guidance ? [row('Guidance', guidance, fromPreset)] : []),
    ...(output ? [row('Output preferences', output, fromPreset)] : []),
  ];
}
