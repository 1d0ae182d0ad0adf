import type { PresetList, PresetPreview } from '../../../shared/contract/presets';
import { messageOf } from '../../../shared/errors';
import { presetSetup, type PresetSetup, type Selection } from '../../../shared/models';
import type { SkillListing } from '../../../shared/skills';
import { activeSkill } from '../../core/chat/active-skill';
import type { Parts } from '.';
import { SavedPresets } from './saved-presets';

/** Between chats and saved presets. What a preset refers to is checked each time, and never replaced by another. */
export class Presets {
  readonly saved: SavedPresets;

  constructor(private readonly parts: Parts) {
    this.saved = new SavedPresets(parts.storage);
  }

  async list(): Promise<PresetList> {
    const { presets, problem } = await this.saved.read();
    const skills = presets.some(({ setup }) => setup.skill) ? await this.parts.listSkills() : undefined;
    const listed = await Promise.all(
      presets.map(async ({ id, setup }) => ({ id, ...(await this.check(setup, skills)) })),
    );
    return { presets: listed.toSorted((a, b) => a.setup.name.localeCompare(b.setup.name)), problem };
  }

  /** Holds what the chat runs with, also where that comes from a default, which may change. */
  async draft(chatId: string): Promise<PresetPreview> {
    const { selection } = (await this.parts.chats.logOf(chatId)).state;
    const { id, effort } = await this.parts.chosenModel(selection);
    return this.preview({ name: '', model: id, effort: effort.value, skill: activeSkill(selection) });
  }

  async apply(chatId: string, id: string, previewed: PresetSetup): Promise<void> {
    const setup = await this.saved.get(id);
    if (canonical(setup) !== canonical(previewed)) {
      throw new Error('This preset has changed since it was shown. Look at it again before you apply it.');
    }
    const { problems } = await this.preview(setup);
    if (problems.length > 0) throw new Error(problems.join(' '));
    await (await this.parts.chats.get(chatId)).setUp(selectionOf(setup));
  }

  private async preview(setup: PresetSetup): Promise<PresetPreview> {
    return this.check(setup, setup.skill ? await this.parts.listSkills() : undefined);
  }

  private async check(setup: PresetSetup, listing: SkillListing | undefined): Promise<PresetPreview> {
    const { label, problem } = await this.parts.chosenModel(selectionOf(setup)).then(
      (model) => ({ label: model.label, problem: model.effort.problem }),
      (error: unknown) => ({ label: setup.model, problem: messageOf(error) }),
    );
    const lacksSkill = setup.skill && !listing?.skills.some(({ name }) => name === setup.skill);
    const problems = [...(problem ? [problem] : []), ...(lacksSkill ? [`No skill is named "${setup.skill}".`] : [])];
    return { setup, modelLabel: label, problems };
  }
}

function selectionOf(preset: PresetSetup): Selection {
  const { model, effort, skill } = preset;
  return { model, effort, skill: skill ? { name: skill } : undefined, preset };
}

/** Parsing puts the keys in one order. */
function canonical(setup: PresetSetup): string {
  return JSON.stringify(presetSetup.parse(setup));
}
