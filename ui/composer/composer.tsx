import { lazy, useEffect, useRef, type ComponentType, type ReactNode, type RefObject } from 'react';
import { flushSync } from 'react-dom';
import { pressedKey } from '../components/keys';
import { Announcer } from '../shell/announcer';
import { Boundary } from '../shell/boundary';
import { useChat } from '../shell/chat-store';
import { DialogHost } from '../shell/dialog-host';
import { closeDialog } from '../shell/dialogs';
import { rpc } from '../shell/rpc';
import type { ChatProps, UiFeature } from '../shell/slots';
import './composer.css';
import { MessageBox, type Typed } from './message-box';
import { Notices } from './notices';
import { SendButtons } from './send-buttons';
import { focusOnceHere } from '../components/focus';
import { isBusy, stopTurn, submitMessage, type Submit } from './submit';

const Queue = lazy(async () => ({ default: (await import('./queue')).Queue }));

export function Composer({ features, typed }: { features: UiFeature[]; typed?: Typed }): ReactNode {
  const box = useRef<HTMLTextAreaElement>(null);
  const beforeSubmit = useRef<() => void>(null);
  const submit: Submit = (options) => {
    beforeSubmit.current?.();
    submitMessage(features, options?.steers);
  };

  useEffect(
    () =>
      rpc.on('view/focus-composer', () => {
        // The box cannot take focus from behind a modal dialog.
        flushSync(closeDialog);
        focusOnceHere(box);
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
      {/* The box comes first here, though not on screen, so that Shift+Tab leads from it straight to the transcript. */}
      <section className="composer" aria-label="Composer">
        <div className="composer-frame">
          <MessageBox
            box={box}
            triggers={features.flatMap((feature) => feature.composerTriggers ?? [])}
            typedBefore={typed}
            submit={submit}
            beforeSubmit={beforeSubmit}
          />
          <div className="composer-chips">
            <Slot name="An attachment" parts={features.flatMap((feature) => feature.composerChips ?? [])} />
          </div>
          <div className="composer-toolbar">
            <Slot name="A control" parts={features.flatMap((feature) => feature.composerToolbar ?? [])} />
            <SendButtons box={box} submit={submit} />
          </div>
        </div>
        <Slot name="The usage" parts={features.flatMap((feature) => feature.composerStatus ?? [])} />
        <div className="composer-above">
          <Notices box={box} />
          <QueueIfAny box={box} />
        </div>
      </section>
      <Announcer />
      <DialogHost features={features} fallbackFocus={box} />
    </>
  );
}

function QueueIfAny({ box }: { box: RefObject<HTMLElement | null> }): ReactNode {
  const chat = useChat((state) => (state.chat?.queue.length ? state.chat : undefined));
  return (
    chat && (
      <Boundary name="The queue">
        <Queue chat={chat} box={box} />
      </Boundary>
    )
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
