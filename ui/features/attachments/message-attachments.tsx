import { useState, type ReactNode } from 'react';
import { IMAGE_LIMITS } from '../../../shared/attachment-limits';
import type { Attachment, Picture } from '../../../shared/attachments';
import { keyOf } from '../../../shared/drafts';
import type { ChatProps } from '../../shell/slots';
import './message-attachments.css';
import { OpenButton } from './open-button';
import { Thumbnail } from './thumbnail';

export function MessageAttachments({ chatId, attachments }: ChatProps & { attachments: Attachment[] }): ReactNode {
  const imagesFirst = attachments.toSorted((a, b) => Number(b.kind === 'image') - Number(a.kind === 'image'));
  return (
    <ul className="user-attachments" aria-label="Attachments">
      {imagesFirst.map((attachment) => (
        <li key={keyOf(attachment)}>
          {attachment.kind === 'image' ? (
            <Enlargeable chatId={chatId} picture={attachment} />
          ) : (
            <OpenButton chatId={chatId} attachment={attachment} />
          )}
        </li>
      ))}
    </ul>
  );
}

function Enlargeable({ chatId, picture }: ChatProps & { picture: Picture }): ReactNode {
  const [isLarge, setLarge] = useState(false);
  const { width, height } = picture.image;
  return (
    <button
      type="button"
      className="message-picture"
      title={`${picture.path}, ${width} × ${height}`}
      aria-expanded={isLarge}
      onClick={() => setLarge(!isLarge)}
    >
      <Thumbnail chatId={chatId} picture={picture} size={isLarge ? IMAGE_LIMITS.longestSide : 240} />
    </button>
  );
}
