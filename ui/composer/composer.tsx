import { useEffect, useRef, type ComponentType, type ReactNode } from 'react';
import { flushSync } from 'react-dom';
import { pressedKey } from '../components/keys';
import { Boundary } from '../shell/boundary';
import { useChat } from '../shell/chat-store';
import { DialogHost } from '../shell/dialog-host';
import { closeDialog } from '../shell/dialogs';
import { rpc } from '../shell/rpc';
import type { ChatProps, UiFeature } from '../shell/slots';
import './composer.css';
import { MessageBox } from './message-box';
import { Notices } from './notices';
import { SendButton } from './send-button';
import { isBusy, stopTurn, submitMessage } from './submit';

export function Composer({ features }: { features: UiFeature[] }): ReactNode {
  const box = useRef<HTMLTextAreaElement>(null);
  const submit = () => submitMessage(features);

  useEffect(
    () =>
      rpc.on('view/focus-composer', () => {
        // The box cannot take focus from behind a modal dialog.
        flushSync(closeDialog);
        box.current?.focus();
      }),
    [],
  );

  // Anywhere on the page: an approval or Retry leaves the focus in the transcript just as a run begins.
  useEffect(() => {
    document.addEventListener('keydown', stopOnEscape);
    return () => document.removeEventListener('keydown', stopOnEscape);
  }, []);

  return (
    <>
      <section className="composer" aria-label="Composer">
        <Notices box={box} />
        <div className="composer-frame">
          <div className="composer-chips">
            <Slot name="An attachment" parts={features.flatMap((feature) => feature.composerChips ?? [])} />
          </div>
          <MessageBox
            box={box}
            triggers={features.flatMap((feature) => feature.composerTriggers ?? [])}
            submit={submit}
          />
          <div className="composer-toolbar">
            <Slot name="A control" parts={features.flatMap((feature) => feature.composerToolbar ?? [])} />
            <SendButton box={box} submit={submit} />
          </div>
        </div>
      </section>
      <DialogHost features={features} fallbackFocus={box} />
    </>
  );
}

function Slot({ name, parts }: { name: string; parts: ComponentType<ChatProps>[] }): ReactNode {
  const chatId = useChat((state) => state.chat?.id);
  if (!chatId) return null;
  return parts.map((Part, position) => (
    <Boundary key={position} name={name}>
      <Part chatId={chatId} />
    </Boundary>
  ));
}

function stopOnEscape(event: KeyboardEvent): void {
  // An Escape that closed something, or is still held down from that, is not meant for the run.
  if (pressedKey({ nativeEvent: event }) !== 'Escape' || event.defaultPrevented || event.repeat) return;
  if (event.composedPath().some((target) => target instanceof HTMLDialogElement)) return;
  if (isBusy(useChat.getState())) stopTurn();
}
