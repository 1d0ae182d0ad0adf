import type { ReactNode } from 'react';
import { Icon } from './icon';
import './note.css';

interface NoteProps {
  /** Also its codicon. An error is announced at once. */
  kind: 'info' | 'pass' | 'warning' | 'error';
  action?: ReactNode;
  children: ReactNode;
}

/** A line of feedback beside the control that it concerns. */
export function Note({ kind, action, children }: NoteProps): ReactNode {
  return (
    <div className={`note note-${kind}`} role={kind === 'error' ? 'alert' : undefined}>
      <Icon name={kind} />
      <div className="note-text">{children}</div>
      {action}
    </div>
  );
}
