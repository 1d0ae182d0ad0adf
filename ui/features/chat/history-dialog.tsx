import { useId, useRef, useState, type KeyboardEvent, type ReactNode } from 'react';
import { flushSync } from 'react-dom';
import { Dialog } from '../../components/dialog';
import '../../components/fields.css';
import { pressedKey } from '../../components/keys';
import { useListCursor } from '../../components/listbox';
import { reportProblem } from '../../shell/problems';
import { rpc } from '../../shell/rpc';
import type { DialogProps } from '../../shell/slots';
import './history.css';
import { useHistoryEntries, type HistoryEntry } from './history-entries';
import { HistoryGrid } from './history-grid';
import { DeletePrompt, RenameChatPrompt } from './history-prompts';
import type { HistoryAction } from './history-row';

export function HistoryDialog({ chatId, close }: DialogProps): ReactNode {
  const field = useRef<HTMLInputElement>(null);
  const hintId = useId();
  const [typed, setTyped] = useState('');
  const [prompt, setPrompt] = useState<{ action: 'rename' | 'delete'; chat: HistoryEntry }>();
  const query = typed.trim();
  const { entries, status } = useHistoryEntries(query);
  const current = query ? -1 : entries.findIndex(({ id }) => id === chatId);
  const cursor = useListCursor(entries, query, Math.max(current, 0));

  function closePrompt(): void {
    flushSync(() => setPrompt(undefined));
    // The row that opened it may have gone meanwhile.
    if (document.activeElement === document.body) field.current?.focus();
  }

  function act(action: HistoryAction, index: number): void {
    const chat = entries[index];
    if (!chat) return;
    cursor.moveTo(index);
    if (action === 'rename' || action === 'delete') return setPrompt({ action, chat });
    close();
    const found = chat.match && { row: chat.match.row, query };
    const opening =
      action === 'open'
        ? rpc.request('chats/open', { chatId: chat.id, found })
        : rpc.request('chats/open-in-editor', { chatId: chat.id });
    opening.catch(reportProblem);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const key = pressedKey(event);
    if (cursor.move(key)) field.current?.focus();
    else if (key === 'F2') act('rename', cursor.index);
    else if (key !== 'Enter' || event.target !== field.current) return;
    else act(event.ctrlKey || event.metaKey ? 'open-in-editor' : 'open', cursor.index);
    event.preventDefault();
  }

  /** Keeps the place in the list, for someone who is clearing out old chats. */
  function stepAside({ id }: HistoryEntry): void {
    const index = entries.findIndex((entry) => entry.id === id);
    cursor.moveTo(index + 1 < entries.length ? index + 1 : index - 1);
    field.current?.focus();
  }

  return (
    <>
      <Dialog title="Chat history" className="history" close={close}>
        <input
          ref={field}
          className="text-input"
          role="combobox"
          aria-label="Search chats"
          aria-describedby={hintId}
          aria-autocomplete="list"
          aria-haspopup="grid"
          aria-expanded={entries.length > 0}
          aria-controls={entries.length > 0 ? cursor.listId : undefined}
          aria-activedescendant={cursor.activeElementId}
          data-initial-focus
          placeholder="Search titles and messages"
          spellCheck={false}
          maxLength={1000}
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
          onKeyDown={onKeyDown}
        />
        <span id={hintId} hidden>
          Enter opens a chat, and Tab reaches its actions.
        </span>
        {entries.length > 0 && (
          <HistoryGrid {...{ entries, cursor, query, field, act, onKeyDown }} currentId={chatId} />
        )}
        <p className="history-status" role="status">
          {status}
        </p>
      </Dialog>
      {prompt?.action === 'rename' && <RenameChatPrompt chat={prompt.chat} close={closePrompt} />}
      {prompt?.action === 'delete' && (
        <DeletePrompt chat={prompt.chat} close={closePrompt} onDeleted={() => stepAside(prompt.chat)} />
      )}
    </>
  );
}
