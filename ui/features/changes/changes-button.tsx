import type { ReactNode } from 'react';
import { counted, exactCount } from '../../../shared/amounts';
import { Icon } from '../../components/icon';
import { openDialog } from '../../shell/dialogs';
import type { ChatProps } from '../../shell/slots';
import './changes.css';
import { useSummary } from './summaries';

/** It stays when all has been undone, because that too can be undone in the drawer. */
export function ChangesButton({ chatId }: ChatProps): ReactNode {
  const count = useSummary(chatId, ({ hasRecords, fileCount }) => (hasRecords ? fileCount : undefined));
  if (count === undefined) return null;
  const label = count > 0 ? `Changes: ${counted(count, 'file')}` : 'Changes';
  return (
    <button
      type="button"
      className="icon-button changes-button"
      aria-label={label}
      aria-haspopup="dialog"
      title={label}
      onClick={() => openDialog('changes')}
    >
      <Icon name="diff-multiple" />
      {count > 0 && <span className="toolbar-count">{exactCount(count)}</span>}
    </button>
  );
}
