import { waitsForUser } from '../../../shared/chats';
import type { Chats } from '../../core/chat/chats';
import type { Views } from '../../core/views';
import type { ShownChats } from './shown-chats';

/** Passes each call for attention to one view, and badges the side bar with the chats that need it out of sight. */
export function watchAttention(chats: Chats, views: Views, shown: ShownChats): { forget(chatId: string): void } {
  const unseen = new Set<string>();
  const waiting = new Set<string>();
  let badge = 0;

  function update(): void {
    const isHidden = (id: string) => !shown.viewOf(id)?.isVisible;
    for (const id of unseen) if (!isHidden(id)) unseen.delete(id);
    const count = new Set([...unseen, ...[...waiting].filter(isHidden)]).size;
    if (count !== badge) views.setBadge((badge = count));
  }

  chats.listen({
    attention(attention) {
      // A screen reader does not speak for a hidden view.
      const candidates = [shown.viewOf(attention.chatId) ?? [], views.active(), views.all()].flat();
      (candidates.find((view) => view.isVisible) ?? candidates[0])?.notify('chat/attention', attention);
      if (!waitsForUser(attention) && attention.kind !== 'stop') unseen.add(attention.chatId);
      update();
    },
    status({ id, activity }) {
      if (waitsForUser(activity)) waiting.add(id);
      else waiting.delete(id);
      update();
    },
  });
  shown.onChange(update);

  return {
    forget(chatId) {
      unseen.delete(chatId);
      update();
    },
  };
}
