import { useId, type MouseEvent, type ReactNode, type RefObject } from 'react';
import { isRunning, type ChatStatus, type QueuedPreview } from '../../shared/chats';
import { useFocusHeir } from '../components/focus';
import { IconButton } from '../components/icon-button';
import { announce } from '../components/live-region';
import { reportProblem } from '../shell/problems';
import { rpc } from '../shell/rpc';
import { giveBack } from './message';
import './queue.css';

interface QueueProps {
  chat: ChatStatus;
  box: RefObject<HTMLElement | null>;
}

/** The messages that wait for the agent. */
export function Queue({ chat, box }: QueueProps): ReactNode {
  return (
    <ol className="queue" aria-label="Queued messages">
      {chat.queue.map((message) => (
        <Entry key={message.id} chat={chat} box={box} message={message} />
      ))}
    </ol>
  );
}

function Entry({ chat, box, message }: QueueProps & { message: QueuedPreview }): ReactNode {
  const { id, text, steers, attachments } = message;
  // Never the next entry: the agent may take this one just as a key is pressed on its Remove.
  const ref = useFocusHeir<HTMLLIElement>(box);
  const textId = useId();
  const running = isRunning(chat.activity);
  const isSteering = running && steers;
  const params = { chatId: chat.id, id };

  async function hasten(): Promise<void> {
    if (isSteering) return;
    await rpc.request('chat/hasten', params);
    if (running) announce('It steers at the next step.');
  }

  async function edit(): Promise<void> {
    box.current?.focus();
    giveBack(chat.id, { text: await rpc.request('chat/unqueue', { ...params, toDraft: true }), attachments });
  }

  async function remove(): Promise<void> {
    await rpc.request('chat/unqueue', params);
    announce('Removed from the queue.');
  }

  return (
    <li ref={ref} className="queue-entry">
      <div id={textId} className="queue-message">
        <div className="queue-text" title={text}>
          {text}
        </div>{' '}
        <div className="queue-state">
          {isSteering ? 'Steers at the next step' : running ? 'Queued' : 'Not sent'}
          {attachments && ` · ${attachments.length} attached`}
        </div>
      </div>
      <div className="queue-actions">
        <IconButton
          icon={running ? 'milestone' : 'arrow-up'}
          label={running ? 'Steer' : 'Send now'}
          aria-describedby={textId}
          aria-disabled={isSteering}
          onClick={onFirstClick(hasten)}
        />
        <IconButton icon="edit" label="Edit" aria-describedby={textId} onClick={onFirstClick(edit)} />
        <IconButton icon="close" label="Remove" aria-describedby={textId} onClick={onFirstClick(remove)} />
      </div>
    </li>
  );
}

/** The second half of a double click would land on the entry that takes this one's place. */
function onFirstClick(act: () => Promise<void>): (event: MouseEvent) => void {
  return (event) => {
    if (event.detail < 2) act().catch(reportProblem);
  };
}
