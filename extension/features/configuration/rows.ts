import type { ConfigurationRow, Place } from '../../../shared/contract/configuration';
import type { Sourced } from '../../../shared/sourced';
import { oneLine } from '../../core/text';
import type { EditorSettings } from '.';

/** All of a row but its name and its value. */
export type Origin = Pick<ConfigurationRow, 'source' | 'notes' | 'place'>;

/** Says where a setting's value came from. `used` is what the agent made of it. */
export type SettingOrigin = (name: string, used: unknown) => Origin;

export function row(
  name: string,
  value: string,
  origin: Origin,
  ...notes: (string | false | undefined)[]
): ConfigurationRow {
  return { name, value, ...origin, notes: [...origin.notes, ...notes].filter((note) => typeof note === 'string') };
}

export function originOf({ source, note }: Omit<Sourced<unknown>, 'value'>, place: Place): Origin {
  return { source, notes: note ? [note] : [], place };
}

export async function settingOrigins(settings: EditorSettings): Promise<SettingOrigin> {
  const isInWorkspace = await settings.readWorkspace();
  return (name, used) => {
    const { value, source, ignoresRemote } = settings.written(name);
    const written = JSON.stringify(value);
    const isUsed = written === JSON.stringify(used) || (typeof value === 'string' && value.trim() === used);
    const fellBack = source !== 'default' && used !== undefined && !isUsed;
    const notes = [
      fellBack && `The ${source} setting ${oneLine(written, 60)} is not valid, so the default is used.`,
      source !== 'workspace' &&
        isInWorkspace(name) &&
        'The workspace’s value is ignored. Set it in your user settings.',
      ignoresRemote && 'The remote’s value is ignored. Set it in your user settings.',
    ];
    return {
      source: fellBack ? 'default' : source,
      notes: notes.filter((note) => typeof note === 'string'),
      place: { setting: name, inWorkspace: source === 'workspace' },
    };
  };
}
