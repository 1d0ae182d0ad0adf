import type { SkillListing } from '../../../shared/skills';
import { activeSkill } from '../../core/chat/active-skill';
import type { Chats } from '../../core/chat/chats';
import type { Feature } from '../../core/feature';
import type { Views } from '../../core/views';
import type { Editor } from './actions';
import type { Catalog, Sources } from './catalog';

interface Parts extends Sources, Editor {
  chats: Chats;
  views: Views;
}

export interface SkillsFeature extends Feature {
  catalog(): Promise<Catalog>;
  list(): Promise<SkillListing>;
  /** For a change that no watcher sees. */
  forget(): void;
}

export function skillsFeature(parts: Parts): SkillsFeature {
  const { chats, views } = parts;
  let loaded: Promise<Catalog> | undefined;
  const catalog = () => (loaded ??= import('./catalog').then(({ Catalog }) => new Catalog(parts)));
  const list = async () => (await (await catalog()).fresh()).listing;
  const selectionOf = async (chatId: string) => (await chats.logOf(chatId)).state.selection;
  const activeIn = async (chatId: string) => activeSkill(await selectionOf(chatId));
  const actions = () => import('./actions');

  return {
    catalog,
    list,
    forget: async () => (await loaded)?.forget(),
    tools: async () => (await import('./tools')).skillTools(await catalog(), activeIn),
    contextSources: [
      async (query) =>
        (await import('./context')).skillContext(await catalog(), query, await selectionOf(query.chatId)),
    ],
    handlers: {
      'skills/list': list,
      'skills/activate': async ({ chatId, name }) =>
        (await actions()).activateSkill(await catalog(), await chats.get(chatId), name),
      'skills/open': async ({ name }) => (await actions()).openSkill(await catalog(), parts, name),
    },
    slashCommands: [
      {
        name: 'skills',
        description: 'List the skills',
        argumentHint: '[query]',
        run: ({ text, view }) => view.notify('skills/show', { query: text.trim() }),
      },
      {
        name: 'skill',
        description: 'Activate a skill, or turn it off',
        argumentHint: '[name | off] [message]',
        sendsText: 'after-a-name',
        async run({ chatId, view, ...typed }) {
          if (!typed.text.trim()) return view.notify('skills/show', { query: '' });
          const text = await (await actions()).switchSkill(await catalog(), await chats.get(chatId), typed);
          view.notify('view/announce', { text });
        },
      },
      {
        name: 'prompt',
        description: 'Send a prompt from an installed bundle',
        argumentHint: '[name] [message]',
        sendsText: true,
        async run({ chatId, view, ...typed }) {
          if (!typed.text.trim()) return view.notify('skills/show', { query: 'prompts' });
          await (await actions()).sendPrompt(await catalog(), await chats.get(chatId), typed);
        },
      },
    ],
    commands: { 'outrigger.showSkills': () => views.active().reveal('skills/show', { query: '' }) },
    disposables: [{ dispose: async () => (await loaded)?.dispose() }],
  };
}
