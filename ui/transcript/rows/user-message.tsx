import type { ReactNode } from 'react';
import type { Attachment } from '../../../shared/attachments';
import type { UserRow } from '../../../shared/rows';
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

function AttachmentChip({ attachment: { path, lines } }: { attachment: Attachment }): ReactNode {
  const range = lines ? `:${[...new Set([lines.start, lines.end])].join('-')}` : '';
  return (
    <button type="button" title={path + range} onClick={() => openFile({ path, line: lines?.start })}>
      <Icon name="file" />
      <span>{path.slice(path.lastIndexOf('/') + 1) + range}</span>
    </button>
  );
}
