import { lazy, type ReactNode } from 'react';
import { useStore } from 'zustand';
import { awaitsPlan, waitsForUser } from '../../../shared/chats';
import { Icon } from '../../components/icon';
import { Boundary } from '../../shell/boundary';
import { useChat } from '../../shell/chat-store';
import { rowAt } from '../store/held-rows';
import { useOutgoing, useView } from '../view';
import { ElapsedTime } from './elapsed-time';
import { stageOf } from './stage';

const EditPreviewCard = lazy(async () => ({ default: (await import('./edit-preview')).EditPreviewCard }));

/** What the chat is doing, and for how long. The line keeps its height when empty, so nothing shifts. */
export function StatusLine(): ReactNode {
  const isSending = useOutgoing() !== undefined;
  const activity = useChat(({ chat }) => chat?.activity);
  const startedAt = useChat((state) => state.startedAt);
  const isPlanDue = useChat(({ chat }) => chat !== undefined && awaitsPlan(chat.selection, chat.plan));
  const stage = useStore(
    useView().rows.store,
    (held) => activity && stageOf(activity, (distance) => rowAt(held, held.rowCount - 1 - distance), isPlanDue),
  );
  const text = stage ?? (isSending ? 'Preparing…' : undefined);
  const clock = startedAt !== undefined && <ElapsedTime startedAt={startedAt} />;
  const line = (
    <p className="status-line quiet-line">
      {text && (
        <span className={activity && waitsForUser(activity) ? undefined : 'working'}>
          <Icon name="circle-small-filled" />
        </span>
      )}
      {text && <span>{text}</span>}
      {clock}
    </p>
  );
  if (activity?.kind !== 'writing') return line;
  return (
    <Boundary name="The preview" loading={line}>
      <EditPreviewCard {...activity} clock={clock} />
    </Boundary>
  );
}
