import type { MouseEvent, ReactNode, RefObject } from 'react';
import { useFocusHeir } from '../components/focus';
import { IconButton } from '../components/icon-button';
import { sendKeyName, steerKeyName } from '../components/keys';
import { useChat } from '../shell/chat-store';
import { useDraft } from '../shell/draft-store';
import { useMessageText } from './message';
import { imageNames, isBusy, stopTurn, type Submit } from './submit';

interface SendButtonsProps {
  box: RefObject<HTMLElement | null>;
  submit: Submit;
}

export function SendButtons({ box, submit }: SendButtonsProps): ReactNode {
  const busy = useChat(isBusy);
  const sendKey = useChat((state) => sendKeyName(state.environment));
  const isReadOnly = useChat((state) => state.chat?.activity.kind === 'read-only');
  const hasImages = useDraft(({ draft }) => imageNames(draft) !== '');
  const empty = useMessageText().trim() === '' && !hasImages;

  function onClick(event: MouseEvent): void {
    // The button changes its meaning under the pointer, so the second half of a double click would undo the first.
    if (event.detail < 2) (busy ? stopTurn : submit)();
    box.current?.focus();
  }

  return (
    <div className="composer-actions">
      {busy && !empty && <QueueButtons box={box} submit={submit} sendKey={sendKey} />}
      <IconButton
        className={busy ? undefined : 'composer-send'}
        icon={busy ? 'stop-circle' : 'arrow-up'}
        label={busy ? 'Stop' : 'Send'}
        title={busy ? 'Stop (Escape)' : `Send (${sendKey})`}
        aria-disabled={!busy && (empty || isReadOnly)}
        onClick={onClick}
      />
    </div>
  );
}

function QueueButtons({ box, submit, sendKey }: SendButtonsProps & { sendKey: string }): ReactNode {
  const ref = useFocusHeir<HTMLDivElement>(box);
  const isAsked = useChat((state) => state.chat?.activity.kind === 'question');

  function queue(steers: boolean): void {
    submit({ steers });
    box.current?.focus();
  }

  return (
    <div ref={ref} className="composer-actions composer-queue-buttons">
      {!isAsked && (
        <IconButton
          icon="milestone"
          label="Steer"
          title={`Steer the agent at its next step (${steerKeyName})`}
          onClick={() => queue(true)}
        />
      )}
      <IconButton
        className="composer-send"
        icon="arrow-up"
        label={isAsked ? 'Reply' : 'Queue'}
        title={`${isAsked ? 'Send in place of an answer' : 'Queue for after this turn'} (${sendKey})`}
        onClick={() => queue(false)}
      />
    </div>
  );
}
