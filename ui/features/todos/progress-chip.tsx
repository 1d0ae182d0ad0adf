import { useState, type ReactNode } from 'react';
import { isRunning } from '../../../shared/chats';
import { countDone } from '../../../shared/todos';
import { Icon } from '../../components/icon';
import { useChat } from '../../shell/chat-store';
import { openDialog, useDialog } from '../../shell/dialogs';
import { useLatestTodos } from './latest';
import './todos.css';

/** While the agent works through a list, whose card has often scrolled away. */
export function ProgressChip(): ReactNode {
  const todos = useLatestTodos((list) => list.todos) ?? [];
  const isWorking = useChat(({ chat }) => chat !== undefined && isRunning(chat.activity));
  // The agent's progress must not take the focus away with it, nor the place to which its dialog returns it.
  const [isFocused, setFocused] = useState(false);
  const done = countDone(todos);
  if (!isFocused && !(isWorking && done < todos.length)) return null;

  const current = todos.find(({ status }) => status === 'in_progress')?.title;
  return (
    <button
      type="button"
      className="todos-chip"
      aria-haspopup="dialog"
      title={current}
      onClick={() => openDialog('todos')}
      onFocus={() => setFocused(true)}
      onBlur={() => setFocused(useDialog.getState().name === 'todos')}
    >
      <Icon name="checklist" />
      <span className="visually-hidden">Task list: </span>
      {`${done} of ${todos.length} `}
      {current && <span className="todos-current">{current}</span>}
    </button>
  );
}
