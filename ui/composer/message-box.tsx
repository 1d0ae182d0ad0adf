import { useImperativeHandle, useRef, useState, type KeyboardEvent, type ReactNode, type RefObject } from 'react';
import { flushSync } from 'react-dom';
import { pressedKey } from '../components/keys';
import { Listbox, useListCursor } from '../components/listbox';
import { useChat } from '../shell/chat-store';
import { reportProblem } from '../shell/problems';
import type { ComposerTrigger } from '../shell/slots';
import { isCaretOnLine } from './caret';
import { endWord, useCompletion } from './completion';
import { recallNewer, recallOlder, useMessageText, writeMessageText } from './message';
import { isBusy, type Submit } from './submit';

export interface Typed {
  text: string;
  caret: number;
}

interface MessageBoxProps {
  box: RefObject<HTMLTextAreaElement | null>;
  triggers: ComposerTrigger[];
  /** In the plain box that this one replaces. */
  typedBefore?: Typed;
  submit: Submit;
  /** Is given what to call before a message is sent. */
  beforeSubmit: RefObject<(() => void) | null>;
}

export function MessageBox({ box, triggers, typedBefore, submit, beforeSubmit }: MessageBoxProps): ReactNode {
  const text = useMessageText();
  // All of it, since the suggestions depend on its commands, which can come after the typing.
  const { sendKey } = useChat((state) => state.environment);
  const busy = useChat(isBusy);
  const isReadOnly = useChat((state) => state.chat?.activity.kind === 'read-only');
  const isAsked = useChat((state) => state.chat?.activity.kind === 'question');
  const whileBusy = isAsked ? 'Answer above, or reply here' : 'Queue a message, or steer';
  const mirror = useRef<HTMLDivElement>(null);
  // Suggestions follow typing only: not a recalled prompt, a restored draft or a moved caret.
  const [typed, setTyped] = useState(typedBefore);
  const typedCaret = typed?.text === text ? typed.caret : undefined;
  // Only the list goes with the focus. The typed word must outlast a click on Send.
  const [isBlurred, setBlurred] = useState(false);
  const completion = useCompletion(triggers, text, isBlurred ? undefined : typedCaret);
  const items = (completion?.suggestions ?? []).map(({ label, description, icon }) => ({
    id: `${label} ${description}`,
    label,
    description,
    icon,
  }));
  const cursor = useListCursor(items, text, 0);

  useImperativeHandle(beforeSubmit, () => endTypedWord);

  function endTypedWord(): void {
    setTyped(undefined);
    if (typedCaret !== undefined) endWord(triggers, text, typedCaret);
  }

  function accept(index: number): void {
    const { start, end, suggestions } = completion!;
    const head = text.slice(0, start) + suggestions[index]!.insert;
    flushSync(() => {
      setTyped(undefined);
      writeMessageText(head + text.slice(end));
    });
    box.current?.setSelectionRange(head.length, head.length);
    suggestions[index]!.onAccept?.();
  }

  function onChange({ value, selectionStart: caret }: HTMLTextAreaElement): void {
    if (value.length === text.length + 1 && /\s/.test(value.charAt(caret - 1))) endTypedWord();
    writeMessageText(value);
    setTyped({ text: value, caret });
    // React hears no event while it commits, which is when a closing dialog gives the focus back.
    setBlurred(false);
  }

  /** Returns whether the open list used the key. */
  function steerSuggestions(key: string): boolean {
    if (!completion) return false;
    const { insert, onAccept } = completion.suggestions[cursor.index]!;
    if (key === 'Escape') setTyped(undefined);
    else if (key === 'Enter' && !onAccept && insert.trim() === text.trim()) submit();
    else if (key === 'Enter' || key === 'Tab') accept(cursor.index);
    else return cursor.move(key);
    return true;
  }

  function onKeyDown(event: KeyboardEvent<HTMLTextAreaElement>): void {
    const key = pressedKey(event);
    if (key === 'Enter' && event.altKey) {
      event.preventDefault();
      submit({ steers: true });
    }
    if (!key || event.shiftKey || event.altKey || isReadOnly) return;
    const command = event.ctrlKey || event.metaKey;
    const isOnLine = (edge: 'first' | 'last') =>
      !command && isCaretOnLine(edge, event.currentTarget, mirror.current!.firstChild!);

    if (!command && steerSuggestions(key)) event.preventDefault();
    else if (key === 'Enter' && (command || sendKey === 'enter')) {
      event.preventDefault();
      submit();
    } else if (key === 'ArrowUp' && isOnLine('first')) recallOlder().catch(reportProblem);
    else if (key === 'ArrowDown' && isOnLine('last')) recallNewer();
  }

  return (
    <>
      {completion && (
        <div className="composer-suggestions">
          <Listbox label="Suggestions" items={items} cursor={cursor} onPick={accept} />
        </div>
      )}
      <div className="composer-text">
        {/* Gives the box its height. The last character keeps an empty last line open. */}
        <div ref={mirror} className="composer-mirror" aria-hidden="true">{`${text}\u200b`}</div>
        {/* Not the VS Code text area: `aria-activedescendant` cannot reach out of its shadow root. */}
        <textarea
          ref={box}
          rows={1}
          aria-label="Message"
          aria-autocomplete="list"
          aria-haspopup="listbox"
          aria-controls={completion && cursor.listId}
          aria-activedescendant={cursor.activeElementId}
          readOnly={isReadOnly}
          placeholder={isReadOnly ? 'This chat is read-only' : busy ? whileBusy : 'Ask, or describe a change'}
          value={text}
          onChange={({ target }) => onChange(target)}
          onSelect={({ currentTarget }) =>
            setTyped((last) => (last?.caret === currentTarget.selectionStart ? last : undefined))
          }
          onFocus={() => setBlurred(false)}
          onBlur={() => setBlurred(true)}
          onKeyDown={onKeyDown}
        />
      </div>
    </>
  );
}
