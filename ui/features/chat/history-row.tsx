import { useEffect, type ReactNode, type RefObject } from 'react';
import { useFocusHeir } from '../../components/focus';
import { Icon } from '../../components/icon';
import { IconButton } from '../../components/icon-button';
import { commandKeyName } from '../../components/keys';
import { itemElementId, type ListCursor } from '../../components/listbox';
import type { HistoryEntry } from './history-entries';
import { describeAge } from './relative-time';

export const ROW_HEIGHT: number = 44;

export type HistoryAction = 'open' | 'open-in-editor' | 'rename' | 'delete';

export interface SharedRowProps {
  cursor: ListCursor;
  /** The chat on screen. */
  currentId: string;
  query: string;
  field: RefObject<HTMLElement | null>;
  act(action: HistoryAction, index: number): void;
}

const buttons = [
  { action: 'rename', icon: 'edit', name: 'Rename', title: 'Rename (F2)' },
  {
    action: 'open-in-editor',
    icon: 'go-to-file',
    name: 'Open in editor',
    title: `Open in editor (${commandKeyName}+Enter)`,
  },
  { action: 'delete', icon: 'trash', name: 'Delete', title: 'Delete' },
] as const;

export function HistoryRow(props: SharedRowProps & { entry: HistoryEntry; index: number }): ReactNode {
  const { entry, index, cursor, currentId, query, field, act } = props;
  const ref = useFocusHeir<HTMLDivElement>(field);
  const isActive = index === cursor.index;
  const isCurrent = entry.id === currentId;
  const mark = markActivity(entry.activity);
  // A chat that cannot be read has no date.
  const age = entry.updatedAt > 0 && describeAge(entry.updatedAt);
  const facts = [isCurrent && 'current', mark?.text ?? age].filter(Boolean);

  useEffect(() => {
    if (isActive) ref.current?.scrollIntoView({ block: 'nearest' });
  }, [isActive, query, ref]);

  return (
    <div
      ref={ref}
      className={`history-row history-row-${entry.activity}`}
      role="row"
      aria-rowindex={index + 1}
      aria-selected={isActive}
      style={{ top: index * ROW_HEIGHT, height: ROW_HEIGHT }}
    >
      {/* oxlint-disable-next-line jsx-a11y/click-events-have-key-events -- the search field takes the keys */}
      <div
        id={itemElementId(cursor.listId, entry.id)}
        className="history-chat"
        role="gridcell"
        tabIndex={-1}
        onClick={() => act('open', index)}
      >
        <Icon name={mark?.icon ?? (isCurrent ? 'check' : 'comment')} />
        <span title={entry.title}>{entry.title}</span>
        <span className="visually-hidden">{['', ...(entry.match ? facts : []), ''].join(', ')}</span>
        <span className="history-detail" title={entry.match?.excerpt ?? facts.join(', ')}>
          {entry.match ? <Excerpt text={entry.match.excerpt} query={query} /> : facts.join(', ')}
        </span>
      </div>
      <div className="history-actions" role="gridcell">
        {buttons.map(({ action, icon, name, title }) => (
          <IconButton
            key={action}
            icon={icon}
            label={`${name}: ${entry.title}`}
            title={title}
            tabIndex={isActive ? 0 : -1}
            onFocus={() => cursor.moveTo(index)}
            onClick={() => act(action, index)}
          />
        ))}
      </div>
    </div>
  );
}

function Excerpt({ text, query }: { text: string; query: string }): ReactNode {
  const start = text.toLowerCase().indexOf(query.toLowerCase());
  if (start < 0) return text;
  const end = start + query.length;
  return (
    <>
      {text.slice(0, start)}
      <mark>{text.slice(start, end)}</mark>
      {text.slice(end)}
    </>
  );
}

function markActivity(activity: HistoryEntry['activity']): { icon: string; text: string } | undefined {
  if (activity === 'idle') return undefined;
  if (activity === 'approval') return { icon: 'bell-dot', text: 'needs approval' };
  if (activity === 'question') return { icon: 'question', text: 'has a question' };
  if (activity === 'read-only') return { icon: 'lock', text: 'read-only' };
  if (activity === 'elsewhere') return { icon: 'multiple-windows', text: 'in another window' };
  return { icon: 'play-circle', text: 'running' };
}
