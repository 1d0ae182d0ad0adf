import type { Chats } from '../../core/chat/chats';
import type { Feature } from '../../core/feature';
import type { ContextParts } from './read-usage';

export function usageFeature(chats: Chats, parts: ContextParts): Feature {
  return {
    handlers: {
      'usage/chat': async ({ chatId }) =>
        (await import('./read-usage')).readChatUsage(await chats.logOf(chatId), parts),
      'usage/turns': async ({ chatId, start, count }) =>
        (await import('./read-usage')).readTurns(await chats.logOf(chatId), start, start + count),
    },
  };
}
