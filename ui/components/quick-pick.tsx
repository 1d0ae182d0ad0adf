import { useState, type KeyboardEvent, type ReactNode } from 'react';
import { Dialog } from './dialog';
import './fields.css';
import { pressedKey } from './keys';
import { Listbox, useListCursor, type ListItem } from './listbox';
import { matchesQuery } from './matches';
import './quick-pick.css';

export interface PickItem extends ListItem {
  /** Highlighted on opening. */
  current?: boolean;
  /** Listed whatever the filter says. */
  pinned?: boolean;
  /** More words that the filter finds it by. */
  keywords?: string;
  pick(): void;
}

interface QuickPickProps {
  title: string;
  placement?: 'top' | 'toolbar';
  /** Names the filter box. A short list goes without one. */
  filterLabel?: string;
  items: PickItem[];
  initialQuery?: string;
  /** For a list that its owner filters. */
  onQuery?(query: string): void;
  close(): void;
  /** Quiet lines below the list. */
  children?: ReactNode;
}

/** A dialog that picks one item of a list, and closes. */
export function QuickPick(props: QuickPickProps): ReactNode {
  const { title, placement, filterLabel, items, initialQuery = '', onQuery, close, children } = props;
  const [query, setQuery] = useState(initialQuery);
  const shown = items.filter(
    (item) => onQuery || item.pinned || matchesQuery(`${item.label} ${item.group ?? ''} ${item.keywords ?? ''}`, query),
  );
  const current = query ? -1 : shown.findIndex((item) => item.current);
  const cursor = useListCursor(shown, query, Math.max(current, 0));

  function pick(index: number): void {
    if (!shown[index]) return;
    close();
    shown[index].pick();
  }

  function onKeyDown(event: KeyboardEvent): void {
    const key = pressedKey(event);
    if (key === 'Enter') pick(cursor.index);
    if (key === 'Enter' || cursor.move(key)) event.preventDefault();
  }

  const steering = { 'aria-activedescendant': cursor.activeElementId, 'data-initial-focus': true, onKeyDown };
  return (
    <Dialog title={title} placement={placement} className="quick-pick" close={close}>
      {filterLabel && (
        // Not the VS Code text field: `aria-activedescendant` cannot reach out of its shadow root.
        <input
          className="text-input quick-pick-filter"
          role="combobox"
          aria-label={filterLabel}
          aria-autocomplete="list"
          aria-expanded="true"
          aria-controls={cursor.listId}
          placeholder={filterLabel}
          spellCheck={false}
          value={query}
          onChange={({ target }) => {
            setQuery(target.value);
            onQuery?.(target.value);
          }}
          {...steering}
        />
      )}
      <Listbox
        label={title}
        items={shown}
        cursor={cursor}
        onPick={pick}
        {...(!filterLabel && { tabIndex: 0, ...steering })}
      />
      <div className="quick-pick-notes" role="status">
        {query && shown.every((item) => item.pinned) && <p>Nothing matches.</p>}
        {children}
      </div>
    </Dialog>
  );
}
