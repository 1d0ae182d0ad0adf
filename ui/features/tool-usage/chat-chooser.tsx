import { useState, type KeyboardEvent, type ReactNode } from 'react';
import type { ChatSummary } from '../../../shared/chats';
import { MOST_CHATS } from '../../../shared/tool-usage';
import { Icon } from '../../components/icon';
import { pressedKey } from '../../components/keys';
import { itemElementId, useListCursor } from '../../components/listbox';
import { announce } from '../../components/live-region';
import { TextField } from '../../components/fields';

/** Older ones are reached by the filter. */
const MOST_LISTED = 200;

const day = new Intl.DateTimeFormat(undefined, { month: 'short', day: 'numeric' });

interface ChatChooserProps {
  chats: ChatSummary[];
  chosen: string[];
  onChange(chosen: string[]): void;
}

export function ChatChooser({ chats, chosen, onChange }: ChatChooserProps): ReactNode {
  const [query, setQuery] = useState('');
  const matching = chats.filter(({ title }) => title.toLowerCase().includes(query.trim().toLowerCase()));
  const listed = matching.slice(0, MOST_LISTED);
  const cursor = useListCursor(listed, query, 0);

  function toggle(index: number): void {
    const { id } = listed[index]!;
    cursor.moveTo(index);
    if (chosen.includes(id)) onChange(chosen.filter((other) => other !== id));
    else if (chosen.length < MOST_CHATS) onChange([...chosen, id]);
    else announce(`${MOST_CHATS} chats are chosen already.`);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const key = pressedKey(event);
    if (key === ' ' || key === 'Enter') toggle(cursor.index);
    else if (!cursor.move(key)) return;
    event.preventDefault();
  }

  return (
    <>
      <TextField label="Filter chats" placeholder="Filter by title" value={query} onChange={setQuery} />
      {listed.length === 0 ? (
        <p>No title matches.</p>
      ) : (
        <div
          className="tool-usage-chats"
          role="listbox"
          aria-label="Chats"
          aria-multiselectable="true"
          aria-activedescendant={cursor.activeElementId}
          tabIndex={0}
          onKeyDown={onKeyDown}
        >
          {listed.map(({ id, title, updatedAt }, index) => (
            // oxlint-disable-next-line jsx-a11y/click-events-have-key-events, jsx-a11y/interactive-supports-focus -- the list takes the keys
            <div
              key={id}
              id={itemElementId(cursor.listId, id)}
              ref={index === cursor.index ? reveal : undefined}
              role="option"
              aria-selected={chosen.includes(id)}
              data-active={index === cursor.index || undefined}
              onClick={() => toggle(index)}
            >
              <Icon name={chosen.includes(id) ? 'pass-filled' : 'circle-large'} />
              <span title={title}>{title}</span> <span className="tool-usage-quiet">{day.format(updatedAt)}</span>
            </div>
          ))}
        </div>
      )}
      {matching.length > listed.length && <p className="tool-usage-quiet">Filter to reach older chats.</p>}
    </>
  );
}

function reveal(option: HTMLElement | null): void {
  option?.scrollIntoView({ block: 'nearest' });
}
