import type { Chats } from '../../core/chat/chats';
import type { Feature } from '../../core/feature';
import type { Views } from '../../core/views';

export function ollamaFeature(_parts: { chats: Chats; views: Views }): Feature {
  return {};
}
