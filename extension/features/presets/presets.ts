import type { PresetList, PresetPreview } from '../../../shared/contract/presets';
import { messageOf } from '../../../shared/errors';
import { presetSetup, type PresetSetup, type Selection } from '../../../shared/models';
import { missingSkill, type SkillListing } from '../../../shared/skills';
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
    const skill = activeSkill(selection);
    const setup = { name: '', model: id, effort: effort.value, skill };
    if (!skill) return this.check(setup, undefined);
    const listing = await this.parts.listSkills();
    const chosen = { name: skill, origin: selection.skill?.origin };
    const used = missingSkill(listing, chosen) ? chosen : listing.skills.find(({ name }) => name === skill);
    return this.check({ ...setup, skillOrigin: used?.origin }, listing);
  }

  async apply(chatId: string, id: string, previewed: PresetSetup): Promise<void> {
    const setup = await this.saved.get(id);
    if (canonical(setup) !== canonical(previewed)) {
      throw new Error('This preset has changed since it was shown. Look at it again before you apply it.');
    }
    const { problems } = await this.check(setup, setup.skill ? await this.parts.listSkills() : undefined);
    if (problems.length > 0) throw new Error(problems.join(' '));
    await (await this.parts.chats.get(chatId)).setUp(selectionOf(setup));
  }

  private async check(setup: PresetSetup, listing: SkillListing | undefined): Promise<PresetPreview> {
    const selection = selectionOf(setup);
    const { label, problem } = await this.parts.chosenModel(selection).then(
      (model) => ({ label: model.label, problem: model.effort.problem }),
      (error: unknown) => ({ label: setup.model, problem: messageOf(error) }),
    );
    const ofSkill = selection.skill && listing && missingSkill(listing, selection.skill);
    return { setup, modelLabel: label, problems: [problem, ofSkill].filter((each) => each !== undefined) };
  }
}

function selectionOf(preset: PresetSetup): Selection {
  const { model, effort, skill, skillOrigin } = preset;
  return { model, effort, skill: skill ? { name: skill, origin: skillOrigin } : undefined, preset };
}

/** Parsing puts the keys in one order. */
function canonical(setup: PresetSetup): string {
  return JSON.stringify(presetSetup.parse(setup));
}
