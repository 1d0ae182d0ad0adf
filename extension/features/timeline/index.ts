import type { Chats } from '../../core/chat/chats';
import type { Feature } from '../../core/feature';

export function timelineFeature(chats: Chats): Feature {
  return {
    handlers: {
      'timeline/turn': async ({ chatId, row }) => (await import('./read-turn')).readTurn(await chats.get(chatId), row),
    },
    slashCommands: [
      {
        name: 'timeline',
        description: 'Show where the last turn’s time and tokens went',
        run: ({ view }) => view.notify('view/open-dialog', { name: 'timeline' }),
      },
    ],
  };
}
