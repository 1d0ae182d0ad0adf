import { useState, type ReactNode } from 'react';
import type { ChatSummary } from '../../../shared/chats';
import { Button } from '../../components/button';
import { Confirmation } from '../../components/confirmation';
import { Dialog } from '../../components/dialog';
import { pressedKey } from '../../components/keys';
import { Note } from '../../components/note';
import { useWork } from '../../components/use-work';
import { keepDialogDuring } from '../../shell/dialogs';
import { rpc } from '../../shell/rpc';

interface PromptProps {
  chat: ChatSummary;
  /** Takes effect at once, so that what is announced next goes to the history's live region. */
  close(): void;
}

export function RenamePrompt({ chat, close }: PromptProps): ReactNode {
  const [title, setTitle] = useState(chat.title);
  const work = useWork();
  const rename = () =>
    work.start(() => rpc.request('chats/rename', { chatId: chat.id, title }).then(close), 'Renamed.');
  return (
    <Dialog title="Rename chat" className="prompt" close={close}>
      <div className="dialog-content">
        <input
          className="text-input"
          aria-label="Name"
          data-initial-focus
          value={title}
          onFocus={(event) => event.target.select()}
          onChange={(event) => setTitle(event.target.value)}
          onKeyDown={(event) => pressedKey(event) === 'Enter' && rename()}
        />
        {work.problem && <Note kind="error">{work.problem}</Note>}
        <div className="dialog-buttons">
          <Button secondary onClick={close}>
            Cancel
          </Button>
          <Button disabled={work.isPending} onClick={rename}>
            Rename
          </Button>
        </div>
      </div>
    </Dialog>
  );
}

export function DeletePrompt({ chat, close, onDeleted }: PromptProps & { onDeleted(): void }): ReactNode {
  async function remove(): Promise<void> {
    await keepDialogDuring(rpc.request('chats/delete', { chatId: chat.id }));
    close();
    onDeleted();
  }
  return (
    <Confirmation title="Delete chat?" verb="Delete" act={remove} news={`Deleted “${chat.title}”.`} close={close}>
      <strong>{chat.title}</strong> will be {chat.activity !== 'idle' && 'stopped and '}deleted for good.
    </Confirmation>
  );
}
