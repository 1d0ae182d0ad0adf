import { isRunning, type ChatStatus } from '../../shared/chats';
import type { Row } from '../../shared/rows';
import { announce } from '../components/live-region';
import { useChat } from './chat-store';
import { rpc } from './rpc';

/**
 * Says when the run on screen is stopped, by button, key or command: only then does a turn end without calling for
 * attention. Returns a function that ends it.
 */
export function announceStops(): () => void {
  let hasCalled = false;
  let lastRow: Row | undefined;

  // Restore, and a message that is refused, also prepare and then rest. A stop at that stage leaves a notice.
  const wasAtWork = ({ activity }: ChatStatus) =>
    isRunning(activity) && (activity.kind !== 'preparing' || lastRow?.kind === 'notice');

  const subscriptions = [
    rpc.on('chat/attention', ({ chatId, kind }) => {
      if (chatId === useChat.getState().chat?.id && kind !== 'approval') hasCalled = true;
    }),
    rpc.on('chat/rows', ({ changes }) => {
      const rows = changes.flatMap((change) => (change.op === 'set' ? change.row : []));
      lastRow = rows.at(-1) ?? lastRow;
      // A queued message starts another turn of the same run.
      if (rows.some(({ kind }) => kind === 'user')) hasCalled = false;
    }),
    useChat.subscribe(({ chat }, { chat: before }) => {
      if (!chat || !before) return;
      const isSameChat = chat.id === before.id;
      if (isSameChat && isRunning(chat.activity)) return;
      if (isSameChat && wasAtWork(before) && !hasCalled) announce('Stopped.');
      [hasCalled, lastRow] = [false, undefined];
    }),
  ];
  return () => subscriptions.forEach((unsubscribe) => unsubscribe());
}
