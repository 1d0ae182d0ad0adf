import type { ReactNode } from 'react';
import type { RecordedChange } from '../../../shared/contract/changes';
import { Confirmation } from '../../components/confirmation';
import { rpc } from '../../shell/rpc';

interface BackupPromptProps {
  chatId: string;
  /** Absent for all of the chat's. */
  record?: RecordedChange;
  /** Takes effect at once, so that what is announced next goes to the drawer's live region. */
  close(): void;
}

export function BackupPrompt({ chatId, record, close }: BackupPromptProps): ReactNode {
  const title = record ? 'Remove backup?' : 'Remove all backups?';
  const remove = () => rpc.request('changes/remove-backups', { chatId, id: record?.id }).then(close);
  return (
    <Confirmation title={title} verb="Remove" act={remove} news="Removed." close={close}>
      What {record ? <strong>{record.title}</strong> : 'this chat’s changes'} replaced can then never be brought back.
      Your files stay as they are.
    </Confirmation>
  );
}
