import { announce } from '../../components/live-region';
import { useChat } from '../../shell/chat-store';
import { rpc } from '../../shell/rpc';

export async function clearShownChat(): Promise<void> {
  await rpc.request('presets/clear', { chatId: await shownChatId() });
  announce('Cleared. This chat follows your settings again.');
}

/** A command can come before the host has said which chat is shown. */
function shownChatId(): Promise<string> {
  return new Promise((resolve) => {
    const stop = useChat.subscribe(look);
    function look(): void {
      const { chat } = useChat.getState();
      if (!chat) return;
      stop();
      resolve(chat.id);
    }
    look();
  });
}
