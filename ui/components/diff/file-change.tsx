import type { ReactNode } from 'react';
import { counted } from '../../../shared/amounts';
import type { DiffCardData } from '../../../shared/cards';
import type { Params } from '../../../shared/contract';
import { reportProblem } from '../../shell/problems';
import { rpc } from '../../shell/rpc';
import { IconButton } from '../icon-button';
import { Counts, FileName, hasText, Remark } from './file-parts';
import { Hunk } from './hunk';

interface FileChangeProps {
  place: Params<'editor/open-diff'>;
  file: DiffCardData['files'][number];
  /** The control that shows the lines left out. */
  wholeIn: string;
}

export function FileChange({ place, file, wholeIn }: FileChangeProps): ReactNode {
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
      {omittedLines > 0 && (
        <Remark icon="ellipsis">
          {counted(omittedLines, 'line')} not shown. {wholeIn} shows all.
        </Remark>
      )}
      {note && <Remark icon="warning">{note}</Remark>}
    </>
  );
}
