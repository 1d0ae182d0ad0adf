import type { ReactNode } from 'react';
import type { Todo, TodosCardData } from '../../../shared/todos';
import { Dialog } from '../../components/dialog';
import { Icon } from '../../components/icon';
import type { DialogProps, ToolCardProps } from '../../shell/slots';
import { useLatestTodos } from './latest';
import './todos.css';

const statuses: Record<Todo['status'], { icon: string; text: string }> = {
  pending: { icon: 'circle-large', text: 'Pending' },
  in_progress: { icon: 'arrow-circle-right', text: 'In progress' },
  done: { icon: 'pass', text: 'Marked done' },
};

export function TodosCard({ index, card, isOpen }: ToolCardProps): ReactNode {
  const isLatest = useLatestTodos(({ row }) => row === index);
  return (isOpen || isLatest) && <TodoList todos={(card.data as TodosCardData).todos} />;
}

export function TodosDialog({ close }: DialogProps): ReactNode {
  const todos = useLatestTodos((list) => list.todos);
  return (
    <Dialog title="Task list" close={close}>
      {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- It scrolls, so keys must reach it. */}
      <div className="dialog-content" role="group" aria-label="Tasks" tabIndex={0}>
        <TodoList todos={todos ?? []} />
        <p className="todos-hint">The agent keeps this list. A tick is its own word, not a check that ran.</p>
      </div>
    </Dialog>
  );
}

function TodoList({ todos }: TodosCardData): ReactNode {
  if (todos.length === 0) return null;
  return (
    <ol className="todos">
      {todos.map(({ title, status }, position) => (
        <li key={position} data-status={status}>
          <Icon name={statuses[status].icon} />
          <span className="visually-hidden">{statuses[status].text}: </span>
          {title}
        </li>
      ))}
    </ol>
  );
}
