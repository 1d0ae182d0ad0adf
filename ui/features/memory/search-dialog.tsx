import { useEffect, useState, type KeyboardEvent, type ReactNode } from 'react';
import { Dialog } from '../../components/dialog';
import { Checkbox } from '../../components/fields';
import { pressedKey } from '../../components/keys';
import { Listbox, useListCursor } from '../../components/listbox';
import { Note } from '../../components/note';
import { reportProblem } from '../../shell/problems';
import { rpc } from '../../shell/rpc';
import type { DialogProps } from '../../shell/slots';
import { useExcerpts, type Found } from './use-excerpts';
import './search-dialog.css';

const LONGEST_QUERY = 1000;

export function ChatSearchDialog({ chatId, close }: DialogProps): ReactNode {
  const [{ query, allChats }, setSearch] = useState({ query: '', allChats: false });
  useEffect(() => void rpc.request('memory/start', {}).then(setSearch, reportProblem), []);
  const found = useExcerpts(chatId, query.slice(0, LONGEST_QUERY), allChats);
  const { excerpts = [], problem } = found;
  const items = excerpts.map((excerpt) => ({
    id: `${excerpt.chatId}/${excerpt.row}`,
    label: excerpt.text,
    note: [excerpt.role === 'user' ? 'You' : 'Outrigger', ...(allChats ? [excerpt.title] : [])].join(' · '),
  }));
  const cursor = useListCursor(items, query, 0);

  function open(index: number): void {
    const excerpt = excerpts[index];
    if (!excerpt) return;
    close();
    rpc
      .request('chats/open', { chatId: excerpt.chatId, found: { row: excerpt.row, query: excerpt.word } })
      .catch(reportProblem);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const key = pressedKey(event);
    if (key === 'Enter') open(cursor.index);
    if (key === 'Enter' || cursor.move(key)) event.preventDefault();
  }

  return (
    <Dialog title="Search messages" className="chat-search" close={close}>
      <div className="chat-search-controls">
        <input
          className="text-input"
          role="combobox"
          aria-label="Words to find"
          aria-autocomplete="list"
          aria-expanded="true"
          aria-controls={cursor.listId}
          aria-activedescendant={cursor.activeElementId}
          placeholder="Words to find"
          data-initial-focus
          spellCheck={false}
          value={query}
          onChange={(event) => setSearch({ query: event.target.value, allChats })}
          onKeyDown={onKeyDown}
        />
        <Checkbox label="All chats" value={allChats} onChange={(value) => setSearch({ query, allChats: value })} />
      </div>
      <Listbox label="Matching messages" items={items} cursor={cursor} onPick={open} />
      {problem && <Note kind="error">{problem}</Note>}
      <p className="chat-search-status" role="status">
        {statusOf(found)}
      </p>
    </Dialog>
  );
}

function statusOf({ excerpts, isComplete }: Found): string {
  if (!excerpts) return '';
  if (!isComplete) return 'Still reading messages…';
  if (excerpts.length === 0) return 'No message matches. Very common words are not searched.';
  return excerpts.length === 1 ? '1 message' : `${excerpts.length} messages, best first`;
}
