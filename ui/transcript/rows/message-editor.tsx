import { useRef, useState, type KeyboardEvent, type ReactNode } from 'react';
import { messageOf } from '../../../shared/errors';
import { Button } from '../../components/button';
import '../../components/fields.css';
import { pressedKey } from '../../components/keys';
import { Note } from '../../components/note';
import { useChat } from '../../shell/chat-store';
import { rpc } from '../../shell/rpc';
import { useIsIdle, useView } from '../view';
import { setEdit } from './edits';

export function MessageEditor({ index, text }: { index: number; text: string }): ReactNode {
  const { chatId, viewport } = useView();
  const editor = useRef<HTMLDivElement>(null);
  const [isSending, setSending] = useState(false);
  const [problem, setProblem] = useState<string>();
  const canSend = useIsIdle() && !isSending && text.trim() !== '';

  function close(): void {
    // These controls are about to go, and would take the focus with them.
    if (editor.current?.contains(document.activeElement)) {
      editor.current.closest('article')?.focus({ preventScroll: true });
    }
    setEdit(chatId, index, undefined);
  }

  async function send(): Promise<void> {
    if (!canSend) return;
    setSending(true);
    setProblem(undefined);
    try {
      await rpc.request('chat/resend', { chatId, row: index, text });
      close();
      viewport.resume();
    } catch (error) {
      setProblem(messageOf(error));
      setSending(false);
    }
  }

  function onKeyDown(event: KeyboardEvent): void {
    const key = pressedKey(event);
    const isSendKey = event.ctrlKey || event.metaKey || useChat.getState().environment.sendKey === 'enter';
    const isInField = event.target instanceof HTMLTextAreaElement;
    if (key === 'Escape') close();
    else if (key === 'Enter' && isInField && isSendKey && !event.shiftKey && !event.altKey) void send();
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  return (
    // oxlint-disable-next-line jsx-a11y/no-static-element-interactions -- Escape works from any of its controls.
    <div ref={editor} className="message-editor" onKeyDown={onKeyDown}>
      <textarea
        className="text-input"
        aria-label="Edit your text"
        dir="auto"
        value={text}
        readOnly={isSending}
        onChange={({ target }) => setEdit(chatId, index, target.value)}
      />
      {problem && <Note kind="error">{problem}</Note>}
      <div className="button-row">
        <Button disabled={!canSend} onClick={send}>
          Resend
        </Button>
        <Button secondary onClick={close}>
          Cancel
        </Button>
      </div>
    </div>
  );
}
