import { memo, useEffect, useId, useRef, useState, type ComponentProps, type ReactNode } from 'react';
import { Icon } from './icon';
import './listbox.css';

export interface ListItem {
  id: string;
  label: string;
  /** Quiet text after the label. */
  description?: string;
  /** Quiet text at the row's end. */
  note?: string;
  /** Quiet text on a line of its own. */
  detail?: string;
  /** A warning on a line of its own. */
  problem?: string;
  /** A codicon's name. `blank` keeps the label in line with those that have one. */
  icon?: string;
  /** The heading above it. Items of one group must be neighbours. */
  group?: string;
}

export interface ListCursor {
  listId: string;
  /** The position of the highlighted item, or -1. */
  index: number;
  /** For `aria-activedescendant` on the element that has focus. */
  activeElementId?: string;
  /** Returns whether the key was one that moves the highlight. */
  move(key: string | undefined): boolean;
  moveTo(index: number): void;
}

const steps: Record<string, number> = { ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10 };

/** The highlight of a list. It stays on its item as items arrive, and returns to `start` when the query changes. */
export function useListCursor(items: { id: string }[], query: string, start: number): ListCursor {
  const listId = useId();
  const [moved, setMoved] = useState<{ query: string; id?: string }>({ query });
  if (moved.query !== query) setMoved({ query });
  const found = items.findIndex(({ id }) => id === moved.id);
  const last = items.length - 1;
  const index = found >= 0 ? found : Math.min(start, last);

  const moveTo = (target: number) => setMoved({ query, id: items[target]?.id });

  function move(key = ''): boolean {
    const step = steps[key];
    if (!step || last < 0) return false;
    const target = index + step;
    const wrapped = target > last ? 0 : target < 0 ? last : target;
    moveTo(Math.abs(step) === 1 ? wrapped : Math.max(0, Math.min(target, last)));
    return true;
  }

  return { listId, index, activeElementId: items[index] && itemElementId(listId, items[index].id), move, moveTo };
}

/** By the item rather than its position, so that a screen reader notices when filtering puts another in its place. */
export function itemElementId(listId: string, itemId: string): string {
  return `${listId}-${encodeURIComponent(itemId.toWellFormed())}`;
}

interface ListboxProps extends ComponentProps<'div'> {
  label: string;
  items: ListItem[];
  cursor: ListCursor;
  onPick(index: number): void;
}

/** A list that is steered from another element, which keeps the focus. */
export function Listbox({ label, items, cursor, onPick, ...rest }: ListboxProps): ReactNode {
  return (
    // oxlint-disable-next-line jsx-a11y/click-events-have-key-events -- the steering element takes the keys
    <div
      id={cursor.listId}
      className="listbox"
      role="listbox"
      aria-label={label}
      tabIndex={-1}
      onMouseDown={(event) => event.preventDefault()}
      onClick={({ target }) => {
        const option = (target as Element).closest<HTMLElement>('[role=option]');
        if (option) onPick(Number(option.dataset.index));
      }}
      {...rest}
    >
      {splitIntoGroups(items).map(({ name, start, members }) => (
        <div key={start} className="listbox-group" role={name ? 'group' : 'presentation'} aria-label={name}>
          {name && (
            <div className="listbox-heading" aria-hidden="true">
              {name}
            </div>
          )}
          {members.map(({ id, group: _group, ...shown }, offset) => (
            <Option
              key={id}
              {...shown}
              elementId={itemElementId(cursor.listId, id)}
              index={start + offset}
              active={start + offset === cursor.index}
            />
          ))}
        </div>
      ))}
    </div>
  );
}

function splitIntoGroups(items: ListItem[]): { name?: string; start: number; members: ListItem[] }[] {
  const groups: ReturnType<typeof splitIntoGroups> = [];
  for (const [start, item] of items.entries()) {
    const current = groups.at(-1);
    if (current && current.name === item.group) current.members.push(item);
    else groups.push({ name: item.group, start, members: [item] });
  }
  return groups;
}

type OptionProps = Omit<ListItem, 'id' | 'group'> & { elementId: string; index: number; active: boolean };

// Its props are plain values, so an arrow key draws two rows again however long the list is.
const Option = memo(function Option(props: OptionProps) {
  const { elementId, index, active, label, description, note, detail, problem, icon } = props;
  const ref = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (active) ref.current?.scrollIntoView({ block: 'nearest' });
  }, [active, index]);

  return (
    <div
      ref={ref}
      id={elementId}
      className="listbox-option"
      role="option"
      aria-selected={active}
      aria-label={[label, description, note, detail, problem].filter(Boolean).join(', ')}
      data-index={index}
    >
      {icon && <Icon name={icon} />}
      <span className="listbox-text" title={description ? `${label} ${description}` : label}>
        {label} {description && <span className="listbox-description">{description}</span>}
      </span>{' '}
      {note && <span className="listbox-note">{note}</span>}
      {detail && (
        <span className="listbox-detail" title={detail}>
          {detail}
        </span>
      )}
      {problem && <span className="listbox-problem">{problem}</span>}
    </div>
  );
});
