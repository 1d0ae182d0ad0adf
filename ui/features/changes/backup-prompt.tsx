import { useId, type ReactNode } from 'react';
import type { RecordedChange } from '../../../shared/contract/changes';
import { Button } from '../../components/button';
import { Dialog } from '../../components/dialog';
import { Note } from '../../components/note';
import { rpc } from '../../shell/rpc';
import { useWork } from './use-work';

interface BackupPromptProps {
  chatId: string;
  /** Absent for all of the chat's. */
  record?: RecordedChange;
  /** Takes effect at once, so that what is announced next goes to the drawer's live region. */
  close(): void;
}

export function BackupPrompt({ chatId, record, close }: BackupPromptProps): ReactNode {
  const warningId = useId();
  const work = useWork();
  const remove = () => rpc.request('changes/remove-backups', { chatId, id: record?.id }).then(close);
  return (
    <Dialog
      title={record ? 'Remove backup?' : 'Remove all backups?'}
      className="backup-prompt"
      {...{ warningId, close }}
    >
      <div className="dialog-content">
        <p id={warningId}>
          What {record ? <strong>{record.title}</strong> : 'this chat’s changes'} replaced can then never be brought
          back. Your files stay as they are.
        </p>
        {work.problem && <Note kind="error">{work.problem}</Note>}
        <div className="dialog-buttons">
          <Button data-initial-focus onClick={close}>
            Cancel
          </Button>
          {/* The second half of the double click that opened this is no answer. */}
          <Button
            secondary
            disabled={work.isPending}
            onClick={({ detail }) => detail < 2 && work.start(remove, 'Removed.')}
          >
            Remove
          </Button>
        </div>
      </div>
    </Dialog>
  );
}
