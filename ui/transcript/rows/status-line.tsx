import { lazy, type ReactNode } from 'react';
import type { Activity } from '../../../shared/chats';
import { Icon } from '../../components/icon';
import { Boundary } from '../../shell/boundary';
import { useChat } from '../../shell/chat-store';
import { useOutgoing } from '../view';

const EditPreviewCard = lazy(async () => ({ default: (await import('./edit-preview')).EditPreviewCard }));

/** What the chat is doing when no row shows it. The line keeps its height when empty, so nothing shifts. */
export function StatusLine(): ReactNode {
  const isSending = useOutgoing() !== undefined;
  const text = useChat(({ chat }) => chat && describe(chat.activity)) ?? (isSending ? 'Preparing…' : undefined);
  const preview = useChat(({ chat }) => (chat?.activity.kind === 'writing' ? chat.activity : undefined));
  const line = (
    <p className="status-line quiet-line">
      {text && (
        <span className="working">
          <Icon name="circle-small-filled" />
        </span>
      )}
      {text}
    </p>
  );
  if (!preview) return line;
  return (
    <Boundary name="The preview" loading={line}>
      <EditPreviewCard {...preview} />
    </Boundary>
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
