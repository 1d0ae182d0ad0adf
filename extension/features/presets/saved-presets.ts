import * as z from 'zod';
import { exactCount } from '../../../shared/amounts';
import { presetSetup, type PresetSetup } from '../../../shared/models';
import { isSamePresetName, PRESET_NAME_LENGTH, PRESET_TEXT_LENGTH, tidyPresetName } from '../../../shared/presets';
import { DecisionFile, type Found } from '../../core/log/decision-file';
import type { Storage } from '../../core/log/storage';
import { oneLine } from '../../core/text';

const MOST_PRESETS = 100;

const schema = z.object({ presets: z.array(z.object({ id: z.string(), setup: presetSetup })) });
type Saved = z.infer<typeof schema>;
type Preset = Saved['presets'][number];

/** The presets of one workspace. Each change is made to what the file holds then, since windows may share it. */
export class SavedPresets {
  private readonly file: DecisionFile<Saved>;

  constructor(storage: Storage) {
    this.file = new DecisionFile<Saved>(storage, {
      name: 'presets',
      schema,
      empty: { presets: [] },
      subject: 'presets',
      advice: 'Send /presets for details.',
    });
  }

  read(): Promise<Found<Saved>> {
    return this.file.read();
  }

  async get(id: string): Promise<PresetSetup> {
    const { presets, problem } = await this.read();
    if (problem) throw new Error(problem.message);
    return find(presets, id).setup;
  }

  add(setup: PresetSetup, replaces?: string): Promise<void> {
    return this.change((presets) => {
      const others = presets.filter(({ id }) => id !== replaces);
      return added(others, replaces ?? crypto.randomUUID(), setup);
    });
  }

  rename(id: string, name: string): Promise<void> {
    return this.change((presets) => {
      const renamed = find(presets, id);
      const others = presets.filter((preset) => preset !== renamed);
      return [...others, { id, setup: { ...renamed.setup, name: checkedName(name, others) } }];
    });
  }

  duplicate(id: string): Promise<void> {
    return this.change((presets) => {
      const { setup } = find(presets, id);
      return added(presets, crypto.randomUUID(), { ...setup, name: nameOfCopy(setup.name, presets) });
    });
  }

  delete(id: string): Promise<void> {
    return this.change((presets) => presets.filter((preset) => preset.id !== id));
  }

  reset(): Promise<void> {
    return this.file.replaceDamaged({ presets: [] });
  }

  private change(change: (presets: Preset[]) => Preset[]): Promise<void> {
    return this.file.update(({ presets }) => ({ presets: change(presets) }));
  }
}

function find(presets: Preset[], id: string): Preset {
  const found = presets.find((preset) => preset.id === id);
  if (!found) throw new Error('This preset has been deleted.');
  return found;
}

function added(presets: Preset[], id: string, setup: PresetSetup): Preset[] {
  if (presets.length >= MOST_PRESETS) throw new Error(`A workspace holds ${MOST_PRESETS} presets. Delete one first.`);
  const name = checkedName(setup.name, presets);
  const guidance = checkedText(setup.guidance, 'Guidance');
  const output = checkedText(setup.output, 'Output preferences');
  return [...presets, { id, setup: { ...setup, name, guidance, output } }];
}

function checkedName(typed: string, others: Preset[]): string {
  const name = tidyPresetName(typed);
  if (!name) throw new Error('Enter a name for the preset.');
  assertFits(name, 'A name', PRESET_NAME_LENGTH);
  if (isTaken(name, others)) throw new Error(`Another preset is named “${name}”.`);
  return name;
}

function checkedText(typed: string | undefined, subject: string): string | undefined {
  const text = typed?.trim() ?? '';
  assertFits(text, subject, PRESET_TEXT_LENGTH);
  return text || undefined;
}

function assertFits({ length }: string, subject: string, most: number): void {
  if (length > most) throw new Error(`${subject} can have ${exactCount(most)} characters, not ${exactCount(length)}.`);
}

function isTaken(name: string, presets: Preset[]): boolean {
  return presets.some(({ setup }) => isSamePresetName(setup.name, name));
}

function nameOfCopy(original: string, presets: Preset[]): string {
  for (let number = 1; ; number++) {
    const suffix = number === 1 ? ' copy' : ` copy ${number}`;
    const name = oneLine(original, PRESET_NAME_LENGTH - suffix.length) + suffix;
    if (!isTaken(name, presets)) return name;
  }
}
