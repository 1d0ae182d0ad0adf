import type { Chats } from '../../core/chat/chats';
import type { Feature } from '../../core/feature';
import type { ReportParts } from './report';

export function contextFeature(chats: Chats, parts: ReportParts): Feature {
  return {
    handlers: {
      'context/report': async ({ chatId }) =>
        (await import('./report')).reportContext(chatId, await chats.logOf(chatId), parts),
    },
    slashCommands: [
      {
        name: 'context',
        description: 'Show what the last request held, and what was left out',
        run: ({ view }) => view.notify('view/open-dialog', { name: 'context' }),
      },
    ],
  };
}
