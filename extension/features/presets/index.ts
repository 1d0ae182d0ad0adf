import type { Selection } from '../../../shared/models';
import type { SkillListing } from '../../../shared/skills';
import type { Chats } from '../../core/chat/chats';
import type { Feature } from '../../core/feature';
import type { Storage } from '../../core/log/storage';
import type { ChosenModel } from '../../core/model-setup';
import type { Views } from '../../core/views';
import type { Presets } from './presets';

export interface Parts {
  chats: Chats;
  storage: Storage;
  views: Views;
  /** Rejects when the model is not set up. */
  chosenModel(selection: Selection): Promise<ChosenModel>;
  listSkills(): Promise<SkillListing>;
}

export function presetsFeature(parts: Parts): Feature {
  const { chats, views } = parts;
  let loaded: Promise<Presets> | undefined;
  const load = () => (loaded ??= import('./presets').then(({ Presets }) => new Presets(parts)));
  return {
    contextSources: [
      async (query) => {
        const { preset } = (await chats.logOf(query.chatId)).state.selection;
        return (await import('./guidance')).guidanceOf(preset, query.knownKeys);
      },
    ],
    handlers: {
      'presets/list': async () => (await load()).list(),
      'presets/draft': async ({ chatId }) => (await load()).draft(chatId),
      'presets/apply': async ({ chatId, id, previewed }) => (await load()).apply(chatId, id, previewed),
      'presets/save': async ({ setup, replaces }) => (await load()).saved.add(setup, replaces),
      'presets/rename': async ({ id, name }) => (await load()).saved.rename(id, name),
      'presets/duplicate': async ({ id }) => (await load()).saved.duplicate(id),
      'presets/delete': async ({ id }) => (await load()).saved.delete(id),
      'presets/reset': async () => (await load()).saved.reset(),
      'presets/clear': async ({ chatId }) => (await chats.get(chatId)).setUp({}),
    },
    slashCommands: [
      {
        name: 'presets',
        description: 'Apply, save and manage workflow presets',
        run: ({ view }) => view.notify('view/open-dialog', { name: 'presets' }),
      },
    ],
    commands: {
      'outrigger.showPresets': () => views.active().reveal('view/open-dialog', { name: 'presets' }),
      'outrigger.saveAsPreset': () => views.active().reveal('view/open-dialog', { name: 'save-preset' }),
      'outrigger.clearPresetOverrides': () => views.active().reveal('presets/clear-asked', {}),
    },
  };
}
