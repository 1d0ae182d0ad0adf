import type { Chats } from '../../core/chat/chats';
import type { Feature } from '../../core/feature';
import type { Views } from '../../core/views';
import type { OllamaServers } from '../../providers/ollama/servers';
import type { Manager } from './manager';

interface Parts {
  chats: Chats;
  views: Pick<Views, 'all' | 'active'>;
  loadServers(): Promise<OllamaServers>;
}

export function ollamaFeature({ chats, views, loadServers }: Parts): Feature {
  let loaded: Promise<Manager> | undefined;
  const manager = () =>
    (loaded ??= import('./manager').then(async ({ Manager }) => new Manager(await loadServers(), chats, views)));
  const dialog = { name: 'ollama' };
  return {
    handlers: {
      'ollama/destinations': async ({ chatId }) => (await manager()).destinations(chatId),
      'ollama/library': async ({ chatId, server }) => (await manager()).library(chatId, server),
      'ollama/choose': async (choice) => (await manager()).choose(choice),
      'ollama/delete': async (place) => (await manager()).delete(place),
      'ollama/pull': async ({ action, ...place }) => (await manager()).pulls[action](place),
    },
    slashCommands: [
      {
        name: 'models',
        description: 'Pull, inspect and delete Ollama models',
        run: ({ view }) => view.notify('view/open-dialog', dialog),
      },
    ],
    commands: { 'outrigger.manageModels': () => views.active().reveal('view/open-dialog', dialog) },
  };
}
