import type { ReactNode } from 'react';
import type { Attachment } from '../../../shared/attachments';
import type { UserRow } from '../../../shared/rows';
import { labelOf } from '../../components/attachment-label';
import { Icon } from '../../components/icon';
import { openFile } from '../editor-actions';

export function UserMessage({ row }: { row: Omit<UserRow, 'kind'> }): ReactNode {
  return (
    <>
      <p className="user-text" dir="auto">
        {row.text}
      </p>
      {row.attachments.length > 0 && (
        <ul className="user-attachments" aria-label="Attachments">
          {row.attachments.map((attachment, position) => (
            <li key={position}>
              <AttachmentChip attachment={attachment} />
            </li>
          ))}
        </ul>
      )}
    </>
  );
}

function AttachmentChip({ attachment }: { attachment: Attachment }): ReactNode {
  const { path, lines } = attachment;
  const { name, range } = labelOf(attachment);
  return (
    <button type="button" title={path + range} onClick={() => openFile({ path, line: lines?.start })}>
      <Icon name="file" />
      <span>{name + range}</span>
    </button>
  );
}
