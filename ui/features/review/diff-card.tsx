import type { ReactNode } from 'react';
import type { DiffCardData } from '../../../shared/cards';
import type { Params } from '../../../shared/contract';
import { count, Counts, FileName, hasText, Remark } from '../../components/diff/file-parts';
import { Hunk } from '../../components/diff/hunk';
import { IconButton } from '../../components/icon-button';
import { LinkButton } from '../../components/link-button';
import { openDialog } from '../../shell/dialogs';
import { reportProblem } from '../../shell/problems';
import { rpc } from '../../shell/rpc';
import type { ToolCardProps } from '../../shell/slots';
import { useChoices } from './choices';

export function DiffCard({ chatId, index, row, card }: ToolCardProps): ReactNode {
  const { files, proposal, fileCount, added, removed } = card.data as DiffCardData;
  const [{ rejected }] = useChoices(chatId, index);
  const isSeveral = fileCount > 1;
  return (
    <div ref={keepFocusInRow} className="diff">
      {files.map((file, position) => (
        <FileChange key={position} place={{ chatId, proposal, file: position }} file={file} />
      ))}
      {fileCount > files.length && <Remark icon="ellipsis">{count(fileCount - files.length, 'more file')}</Remark>}
      {row.state === 'waiting' && Object.keys(rejected).length > 0 && (
        <Remark icon="info">You rejected parts of this in the review. They will be left out.</Remark>
      )}
      {(isSeveral || added + removed > 0) && (
        <div className="diff-header diff-totals">
          {isSeveral && <span>{count(fileCount, 'file')}</span>}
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

interface FileChangeProps {
  place: Params<'editor/open-diff'>;
  file: DiffCardData['files'][number];
}

function FileChange({ place, file }: FileChangeProps): ReactNode {
  const { path, added, removed, hunks, omittedLines, note } = file;
  return (
    <>
      <div className="diff-header">
        <FileName file={file} />
        <Counts added={added} removed={removed} />
        {hasText(file) && (
          <IconButton
            icon="diff"
            label="Open diff"
            onClick={() => rpc.request('editor/open-diff', place).catch(reportProblem)}
          />
        )}
      </div>
      {hunks.length > 0 && (
        // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- It scrolls, so keys must reach it.
        <div className="diff-lines" role="group" aria-label={`Changes to ${path}`} tabIndex={0}>
          <table>
            {hunks.map((hunk, position) => (
              <Hunk key={position} hunk={hunk} />
            ))}
          </table>
        </div>
      )}
      {omittedLines > 0 && <Remark icon="ellipsis">{count(omittedLines, 'line')} not shown. Review shows all.</Remark>}
      {note && <Remark icon="warning">{note}</Remark>}
    </>
  );
}
