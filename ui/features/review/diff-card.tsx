import type { ReactNode } from 'react';
import { counted } from '../../../shared/amounts';
import type { DiffCardData } from '../../../shared/cards';
import { FileChange } from '../../components/diff/file-change';
import { Counts, Remark } from '../../components/diff/file-parts';
import { LinkButton } from '../../components/link-button';
import { openDialog } from '../../shell/dialogs';
import type { ToolCardProps } from '../../shell/slots';
import { useChoices } from './choices';

export function DiffCard({ chatId, index, row, card }: ToolCardProps): ReactNode {
  const { files, proposal, fileCount, added, removed } = card.data as DiffCardData;
  const [{ rejected }] = useChoices(chatId, index);
  const isSeveral = fileCount > 1;
  return (
    <div ref={keepFocusInRow} className="diff">
      {files.map((file, position) => (
        <FileChange key={position} place={{ chatId, proposal, file: position }} file={file} wholeIn="Review" />
      ))}
      {fileCount > files.length && <Remark icon="ellipsis">{counted(fileCount - files.length, 'more file')}</Remark>}
      {row.state === 'waiting' && Object.keys(rejected).length > 0 && (
        <Remark icon="info">You rejected parts of this in the review. They will be left out.</Remark>
      )}
      {(isSeveral || added + removed > 0) && (
        <div className="diff-header diff-totals">
          {isSeveral && <span>{counted(fileCount, 'file')}</span>}
          {isSeveral && <Counts added={added} removed={removed} />}
          <LinkButton aria-haspopup="dialog" onClick={() => openDialog('review', index)}>
            Review
          </LinkButton>
        </div>
      )}
    </div>
  );
}

/** The card goes once it is answered, just after the dialog has given the focus back to it. */
function keepFocusInRow(card: HTMLDivElement): () => void {
  return () => {
    if (!document.hasFocus() || !card.contains(document.activeElement)) return;
    card.closest('article')?.focus({ preventScroll: true });
  };
}
