import type { ReactNode } from 'react';
import type { Attachment } from '../../../shared/attachments';
import { Icon } from '../../components/icon';
import { reportProblem } from '../../shell/problems';
import { rpc } from '../../shell/rpc';
import { iconOf, nameOf, placeOf } from './naming';

/** Shows in the editor what an attachment holds. */
export function OpenButton({ chatId, attachment }: { chatId: string; attachment: Attachment }): ReactNode {
  const open = () => void rpc.request('attachments/open', { chatId, attachment }).catch(reportProblem);
  return (
    <button type="button" className="attachment-open" title={`Show ${placeOf(attachment)}`} onClick={open}>
      <Icon name={iconOf(attachment)} />
      <span className="file-chip-name">{nameOf(attachment)}</span>
    </button>
  );
}
