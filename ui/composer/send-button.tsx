import type { MouseEvent, ReactNode, RefObject } from 'react';
import { IconButton } from '../components/icon-button';
import { sendKeyName } from '../components/keys';
import { useChat } from '../shell/chat-store';
import { useMessageText } from './message';
import { isBusy, stopTurn } from './submit';

export function SendButton({ box, submit }: { box: RefObject<HTMLElement | null>; submit(): void }): ReactNode {
  const busy = useChat(isBusy);
  const sendKey = useChat((state) => sendKeyName(state.environment));
  const empty = useMessageText().trim() === '';

  function onClick(event: MouseEvent): void {
    // The button changes its meaning under the pointer, so the second half of a double click would undo the first.
    if (event.detail < 2) (busy ? stopTurn : submit)();
    box.current?.focus();
  }

  return (
    <IconButton
      className={busy ? 'composer-stop' : 'composer-send'}
      icon={busy ? 'stop-circle' : 'arrow-up'}
      label={busy ? 'Stop' : 'Send'}
      title={busy ? 'Stop (Escape)' : `Send (${sendKey})`}
      aria-disabled={!busy && empty}
      onClick={onClick}
    />
  );
}
