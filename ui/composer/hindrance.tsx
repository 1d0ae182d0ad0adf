import { useState, type ReactNode, type RefObject } from 'react';
import type { ChatStatus } from '../../shared/chats';
import { Button } from '../components/button';
import { useFocusHeir } from '../components/focus';
import { Icon } from '../components/icon';
import { useChat } from '../shell/chat-store';
import { reportProblem } from '../shell/problems';
import { rpc } from '../shell/rpc';
import './hindrance.css';

interface Cause {
  icon: string;
  title: string;
  detail: string;
  /** What a Retry that changes nothing says. Absent where no Retry can help. */
  persists?: string;
}

interface Props {
  box: RefObject<HTMLElement | null>;
}

/** One card for whatever keeps this window from writing the chat. */
export function Hindrance({ box }: Props): ReactNode {
  const chat = useChat((state) => state.chat);
  const cause = chat && causeIn(chat);
  return cause && <Card key={`${chat.id} ${cause.icon}`} chatId={chat.id} cause={cause} box={box} />;
}

function Card({ chatId, cause, box }: Props & { chatId: string; cause: Cause }): ReactNode {
  const card = useFocusHeir<HTMLDivElement>(box);
  const [retry, setRetry] = useState<'running' | 'done'>();

  async function tryAgain(): Promise<void> {
    setRetry('running');
    await rpc.request('chat/recover', { chatId }).catch(reportProblem);
    setRetry('done');
  }

  return (
    <div ref={card} className="hindrance">
      <Icon name={cause.icon} />
      <div className="hindrance-body">
        <div role="alert">
          <p className="hindrance-title">{cause.title}</p>
          <p className="hindrance-detail">{cause.detail}</p>
        </div>
        <div className="hindrance-actions">
          {cause.persists ? (
            <Button secondary disabled={retry === 'running'} onClick={tryAgain}>
              Retry
            </Button>
          ) : (
            <Button secondary onClick={() => rpc.request('chats/new', {}).catch(reportProblem)}>
              New chat
            </Button>
          )}
          {/* A Retry that works takes the card away. */}
          <span role="status">{retry === 'done' && cause.persists}</span>
        </div>
      </div>
    </div>
  );
}

function causeIn({ activity, storageProblem }: ChatStatus): Cause | undefined {
  if (activity.kind === 'read-only') {
    const detail = 'A newer Outrigger saved it. Update to continue it, and to see all that it holds.';
    return { icon: 'lock', title: 'This chat is read-only', detail };
  }
  if (activity.kind === 'elsewhere') {
    const detail = 'You can go on here once it has finished there, or that window has closed.';
    return {
      icon: 'multiple-windows',
      title: 'This chat is active in another window',
      detail,
      persists: 'Still active.',
    };
  }
  if (!storageProblem) return undefined;
  return { icon: 'error', title: 'Edits are paused', detail: storageProblem, persists: 'It failed again.' };
}
