import { useId, useState, type ReactNode } from 'react';
import type { ChatSummary } from '../../../shared/chats';
import { messageOf } from '../../../shared/errors';
import { Button } from '../../components/button';
import { Dialog } from '../../components/dialog';
import { pressedKey } from '../../components/keys';
import { announce } from '../../components/live-region';
import { Note } from '../../components/note';
import { keepDialogDuring } from '../../shell/dialogs';
import { rpc } from '../../shell/rpc';

interface PromptProps {
  chat: ChatSummary;
  /** Takes effect at once, so that what is announced next goes to the history's live region. */
  close(): void;
}

export function RenamePrompt({ chat, close }: PromptProps): ReactNode {
  const [title, setTitle] = useState(chat.title);
  const rename = useAttempt(async () => {
    await rpc.request('chats/rename', { chatId: chat.id, title });
    close();
    announce('Renamed.');
  });
  return (
    <Dialog title="Rename chat" className="history-prompt" close={close}>
      <div className="dialog-content">
        <input
          className="text-input"
          aria-label="Name"
          data-initial-focus
          value={title}
          onFocus={(event) => event.target.select()}
          onChange={(event) => setTitle(event.target.value)}
          onKeyDown={(event) => pressedKey(event) === 'Enter' && rename.start()}
        />
        {rename.problem && <Note kind="error">{rename.problem}</Note>}
        <div className="dialog-buttons">
          <Button secondary onClick={close}>
            Cancel
          </Button>
          <Button disabled={rename.isPending} onClick={rename.start}>
            Rename
          </Button>
        </div>
      </div>
    </Dialog>
  );
}

export function DeletePrompt({ chat, close, onDeleted }: PromptProps & { onDeleted(): void }): ReactNode {
  const warningId = useId();
  const remove = useAttempt(async () => {
    await keepDialogDuring(rpc.request('chats/delete', { chatId: chat.id }));
    close();
    onDeleted();
    announce(`Deleted “${chat.title}”.`);
  });
  return (
    <Dialog title="Delete chat?" className="history-prompt" warningId={warningId} close={close}>
      <div className="dialog-content">
        <p id={warningId}>
          <strong>{chat.title}</strong> will be {chat.activity !== 'idle' && 'stopped and '}deleted for good.
        </p>
        {remove.problem && <Note kind="error">{remove.problem}</Note>}
        <div className="dialog-buttons">
          <Button data-initial-focus onClick={close}>
            Cancel
          </Button>
          {/* The second half of the double click that opened this is no answer. */}
          <Button secondary disabled={remove.isPending} onClick={({ detail }) => detail < 2 && remove.start()}>
            Delete
          </Button>
        </div>
      </div>
    </Dialog>
  );
}

/** Runs a prompt's work once at a time, and keeps the cause if it fails. */
function useAttempt(work: () => Promise<void>): { start(): void; isPending?: boolean; problem?: string } {
  const [state, setState] = useState<{ isPending?: boolean; problem?: string }>({});

  function start(): void {
    if (state.isPending) return;
    setState({ isPending: true });
    work().catch((error) => setState({ problem: messageOf(error) }));
  }

  return { ...state, start };
}
