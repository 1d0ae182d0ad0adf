import type { CSSProperties, ReactNode } from 'react';
import { counted } from '../../../shared/amounts';
import { PREVIEW_LINES, type EditPreview } from '../../../shared/chats';
import { Icon } from '../../components/icon';
import { RevealedText } from '../../components/revealed-text';
import './edit-preview.css';

/** A long edit while the model writes it. Its height is fixed, so nothing moves, and no part of it is announced. */
export function EditPreviewCard({ path, lineCount, lines, clock }: EditPreview & { clock: ReactNode }): ReactNode {
  const firstLine = lineCount - lines.length;
  return (
    <div className="edit-preview" role="group" aria-label="Edit being written">
      <p className="edit-preview-header quiet-line">
        <span className="working">
          <Icon name="circle-small-filled" />
        </span>
        <span className="edit-preview-path" title={path}>
          Writing {path ? <RevealedText text={path} /> : 'an edit'}
        </span>
        <span className="edit-preview-count">{counted(lineCount, 'line')}</span>
        {clock}
      </p>
      <div className="edit-preview-lines" style={{ '--lines': PREVIEW_LINES } as CSSProperties}>
        {lines.map((line, offset) => (
          <div key={firstLine + offset}>
            <RevealedText text={line} />
          </div>
        ))}
      </div>
    </div>
  );
}
