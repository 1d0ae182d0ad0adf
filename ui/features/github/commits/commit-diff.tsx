import { useState, type ReactNode } from 'react';
import { counted } from '../../../../shared/amounts';
import type { DiffCardData, FileDiff } from '../../../../shared/cards';
import { FileChange } from '../../../components/diff/file-change';
import { Counts, Remark } from '../../../components/diff/file-parts';
import { LinkButton } from '../../../components/link-button';
import { reportProblem } from '../../../shell/problems';
import { rpc } from '../../../shell/rpc';

/** Of all files together, so that a huge commit cannot freeze the page. */
const MOST_LINES = 3000;

export function CommitDiff({ chatId, diff }: { chatId: string; diff: DiffCardData }): ReactNode {
  const { proposal, fileCount, added, removed } = diff;
  const [all, setAll] = useState<DiffCardData['files']>();
  const files = all ?? diff.files;
  const hasMore = fileCount > diff.files.length;

  function toggle(): void {
    if (all) return setAll(undefined);
    rpc
      .request('review/files', { chatId, proposal })
      .then((whole) => setAll(whole.map((file) => abridge(file, Math.floor(MOST_LINES / fileCount)))), reportProblem);
  }

  const canExpand = hasMore || diff.files.some(({ omittedLines }) => omittedLines > 0);
  return (
    <div className="diff">
      {files.map((file, position) => (
        <FileChange key={position} place={{ chatId, proposal, file: position }} file={file} wholeIn="Open diff" />
      ))}
      {fileCount > files.length && <Remark icon="ellipsis">{counted(fileCount - files.length, 'more file')}</Remark>}
      {(fileCount > 1 || canExpand) && (
        <div className="diff-header diff-totals">
          <span>{counted(fileCount, 'file')}</span>
          <Counts added={added} removed={removed} />
          {canExpand && (
            <LinkButton aria-expanded={Boolean(all)} onClick={toggle}>
              {all ? 'Show less' : 'Show more'}
            </LinkButton>
          )}
        </div>
      )}
    </div>
  );
}

function abridge(file: FileDiff, most: number): DiffCardData['files'][number] {
  let total = 0;
  const hunks = file.hunks.flatMap((hunk) => {
    const lines = hunk.lines.slice(0, Math.max(0, most - total));
    total += hunk.lines.length;
    return lines.length > 0 ? [{ ...hunk, lines }] : [];
  });
  return { ...file, hunks, omittedLines: Math.max(0, total - most) };
}
