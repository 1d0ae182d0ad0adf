import type { Chats } from '../../core/chat/chats';
import type { Feature } from '../../core/feature';

export function todosFeature(chats: Chats): Feature {
  return {
    tools: async () => [(await import('./manage-todos')).manageTodos],
    handlers: {
      'todos/latest': async ({ chatId }) => (await import('./latest-todos')).latestTodos(await chats.logOf(chatId)),
    },
  };
}
