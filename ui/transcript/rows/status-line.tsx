import type { ReactNode } from 'react';
import type { Activity } from '../../../shared/chats';
import { Icon } from '../../components/icon';
import { useChat } from '../../shell/chat-store';
import { useOutgoing } from '../view';

/** What the chat is doing when no row shows it. The line keeps its height when empty, so nothing shifts. */
export function StatusLine(): ReactNode {
  const isSending = useOutgoing() !== undefined;
  const text = useChat(({ chat }) => chat && describe(chat.activity)) ?? (isSending ? 'Preparing…' : undefined);
  return (
    <p className="status-line quiet-line">
      {text && (
        <span className="working">
          <Icon name="circle-small-filled" />
        </span>
      )}
      {text}
    </p>
  );
}

function describe(activity: Activity): string | undefined {
  switch (activity.kind) {
    case 'preparing':
      return 'Preparing…';
    case 'requesting':
      return 'Waiting for the model…';
    case 'retrying': {
      const { seconds, attempt, attempts, cause } = activity;
      return `Retrying in ${Math.ceil(seconds)} s (attempt ${attempt} of ${attempts}): ${cause}`;
    }
    default:
      return undefined;
  }
}
