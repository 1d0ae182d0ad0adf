import { useEffect, useState, type ReactNode } from 'react';
import type { ChatSummary } from '../../../shared/chats';
import { messageOf } from '../../../shared/errors';
import { QuickPick, type PickItem } from '../../components/quick-pick';
import { reportProblem } from '../../shell/problems';
import { rpc } from '../../shell/rpc';
import type { DialogProps } from '../../shell/slots';
import { describeAge } from './relative-time';

export function HistoryDialog({ chatId, close }: DialogProps): ReactNode {
  const [listing, setListing] = useState<{ items: PickItem[]; note?: string }>({ items: [], note: 'Loading…' });

  useEffect(() => {
    rpc.request('chats/list', {}).then(
      (chats) =>
        setListing({
          items: chats.map((chat) => toItem(chat, chat.id === chatId)),
          note: chats.length === 0 ? 'No chats yet.' : undefined,
        }),
      (error) => setListing({ items: [], note: `The chats could not be listed. ${messageOf(error)}` }),
    );
  }, [chatId]);

  return (
    <QuickPick title="Chat history" filterLabel="Filter chats" items={listing.items} close={close}>
      {listing.note && <p>{listing.note}</p>}
    </QuickPick>
  );
}

function toItem({ id, title, updatedAt, activity }: ChatSummary, current: boolean): PickItem {
  const mark = markActivity(activity);
  return {
    id,
    label: title || 'New chat',
    icon: mark?.icon ?? (current ? 'check' : 'comment'),
    note: [current && 'current', mark?.text ?? describeAge(Date.now() - updatedAt)].filter(Boolean).join(' · '),
    current,
    pick: () => void rpc.request('chats/open', { chatId: id }).catch(reportProblem),
  };
}

function markActivity(activity: ChatSummary['activity']): { icon: string; text: string } | undefined {
  if (activity === 'idle') return undefined;
  if (activity === 'approval') return { icon: 'bell-dot', text: 'needs approval' };
  if (activity === 'elsewhere') return { icon: 'multiple-windows', text: 'in another window' };
  return { icon: 'play-circle', text: 'running' };
}
