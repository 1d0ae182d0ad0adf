import type { ReactNode } from 'react';
import { Icon } from '../../components/icon';
import { openDialog } from '../../shell/dialogs';
import type { ChatProps } from '../../shell/slots';
import './changes.css';
import { useSummary } from './summaries';
import { countFiles } from './wording';

/** It stays when all has been undone, because that too can be undone in the drawer. */
export function ChangesButton({ chatId }: ChatProps): ReactNode {
  const count = useSummary(chatId, ({ hasRecords, fileCount }) => (hasRecords ? fileCount : undefined));
  if (count === undefined) return null;
  const label = `Changes: ${countFiles(count)}`;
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
      {count.toLocaleString('en')}
    </button>
  );
}
