import type { Chats } from '../../core/chat/chats';
import type { Feature } from '../../core/feature';

/** The way back into a result that the model got only a reference to. */
export function resultsFeature(chats: Chats): Feature {
  return { tools: async () => (await import('./tools')).resultTools((chatId) => chats.logOf(chatId)) };
}
