import { isEmbedded, type ModelChoice } from '../../../shared/models';
import type { Chats } from '../../core/chat/chats';
import type { Feature } from '../../core/feature';
import type { Views } from '../../core/views';
import { findLocalServers } from './discovery';
import type { ModelHost } from './host';
import type { Models } from './models';
import { addProfile, serverOf, testConnection } from './provider-form';

interface Parts {
  host: ModelHost;
  models: Models;
  chats: Chats;
  views: Views;
}

export function modelsFeature({ host, models, chats, views }: Parts): Feature {
  async function connect(chatId: string): Promise<boolean> {
    const { server } = models.profileFor((await chats.get(chatId)).status.selection);
    if (server.provider === 'vscode-lm') throw new Error('VS Code signs in to this model itself, so it takes no key.');
    if (isEmbedded(server.provider)) throw new Error('This model runs in the window, so it takes no key.');
    return (await models.keys.ask(server)) !== undefined;
  }

  async function chooseByName(chatId: string, name: string): Promise<void> {
    let matches = matching((await models.catalog()).choices, name);
    if (matches.length === 0) {
      await models.discover();
      matches = matching((await models.catalog()).choices, name);
    }
    const [choice, other] = matches;
    if (!choice) throw new Error(`No model is named "${name.trim()}". Send /model to see them all.`);
    if (other) throw new Error(`${matches.length} models match "${name.trim()}". Send /model to choose one.`);

    const chat = await chats.get(chatId);
    const effort = choice.efforts.find((offered) => offered === chat.status.selection.effort);
    await chat.select({ model: choice.id, effort });
  }

  return {
    healthChecks: async ({ selection }) => (await import('./health')).modelChecks(host, models, selection),
    handlers: {
      'models/list': async ({ discover, selected }) => {
        if (discover) await models.discover();
        return models.catalog(selected);
      },
      'models/find-local': () => findLocalServers(host.providers, host.settings().localServers),
      'models/connect': ({ chatId }) => connect(chatId),
      'models/set-key': async (form) => (await models.keys.ask(serverOf(form))) !== undefined,
      'models/test': (form) => testConnection(host, models, form),
      'models/adopt': async ({ chatId, model }) => {
        const { id } = models.profileFor({ model });
        // The chat first, since a message may be sent while the setting is still being saved.
        await (await chats.get(chatId)).select({ model });
        await host.saveUserSetting('defaultProfile', id);
      },
      'models/add': async ({ chatId, ...form }) => {
        const model = await addProfile(host, form);
        await (await chats.get(chatId)).select({ model });
      },
    },
    slashCommands: [
      {
        name: 'model',
        description: 'Choose the model',
        argumentHint: '[name]',
        run: ({ chatId, text, view }) =>
          text.trim() ? chooseByName(chatId, text) : view.notify('view/open-dialog', { name: 'models' }),
      },
      { name: 'connect', description: 'Store the API key for this chat’s model', run: ({ chatId }) => connect(chatId) },
    ],
    commands: {
      'outrigger.chooseModel': () => views.active().reveal('view/open-dialog', { name: 'models' }),
      'outrigger.addProvider': () => views.active().reveal('view/open-dialog', { name: 'provider' }),
    },
  };
}

/** Those with exactly this id, else exactly this label, else a label that holds it. */
function matching(choices: ModelChoice[], name: string): ModelChoice[] {
  const wanted = name.trim().toLowerCase();
  const tests: ((choice: ModelChoice) => boolean)[] = [
    ({ id }) => id.toLowerCase() === wanted,
    ({ label }) => label.toLowerCase() === wanted,
    ({ label }) => label.toLowerCase().includes(wanted),
  ];
  return tests.map((test) => choices.filter(test)).find((matches) => matches.length > 0) ?? [];
}
