import type { ReactNode } from 'react';
import type { DiffCardData } from '../../../shared/cards';
import type { Params } from '../../../shared/contract';
import { Icon } from '../../components/icon';
import { IconButton } from '../../components/icon-button';
import { reportProblem } from '../../shell/problems';
import { rpc } from '../../shell/rpc';
import type { ToolCardProps } from '../../shell/slots';
import { Hunk } from './hunk';
import { RevealedText } from '../../components/revealed-text';
import './diff-card.css';

export function DiffCard({ chatId, card }: ToolCardProps): ReactNode {
  const { files, proposal } = card.data as DiffCardData;
  return files.map((file, position) => (
    <FileChange key={file.path} place={{ chatId, proposal, file: position }} file={file} />
  ));
}

function FileChange({
  place,
  file,
}: {
  place: Params<'editor/open-diff'>;
  file: DiffCardData['files'][number];
}): ReactNode {
  const { path, action, added, removed, hunks, omittedLines, note } = file;
  const openDiff = () => void rpc.request('editor/open-diff', place).catch(reportProblem);
  return (
    <div className="diff">
      <div className="diff-header">
        <span className="diff-path">
          <RevealedText text={path} />
          {action === 'create' && <span className="diff-new"> new file</span>}
        </span>
        <span className="diff-counts" role="img" aria-label={`${countLines(added)} added, ${removed} removed`}>
          <span className="diff-count-added">+{added}</span> <span className="diff-count-removed">−{removed}</span>
        </span>
        <IconButton icon="diff" label="Open diff" onClick={openDiff} />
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
        <Remark icon="ellipsis">{countLines(omittedLines)} not shown. Open the diff to see all.</Remark>
      )}
      {note && <Remark icon="warning">{note}</Remark>}
    </div>
  );
}

function Remark({ icon, children }: { icon: string; children: ReactNode }): ReactNode {
  return (
    <p className="diff-remark">
      <Icon name={icon} />
      <span>{children}</span>
    </p>
  );
}

function countLines(count: number): string {
  return count === 1 ? '1 line' : `${count.toLocaleString('en')} lines`;
}
