import { Fragment, type ReactNode } from 'react';
import { counted } from '../../../../shared/amounts';
import type { CheckSummary, ContextCardData, ResolvedContextCard } from '../../../../shared/github-review-context';
import { Counts, FileName, Remark } from '../../../components/diff/file-parts';
import { Facts } from '../../../components/facts';
import { Icon } from '../../../components/icon';
import { Note } from '../../../components/note';
import { RevealedText } from '../../../components/revealed-text';
import type { ToolCardProps } from '../../../shell/slots';
import { listOf, PullLine } from './parts';

const STATES: Record<ResolvedContextCard['state'], string> = {
  open: 'Open',
  draft: 'Draft',
  closed: 'Closed',
  merged: 'Merged',
};

const CHECK_ICONS: Record<CheckSummary['state'], string> = {
  failed: 'error',
  pending: 'watch',
  passed: 'pass',
  skipped: 'circle-slash',
};

export function ContextCard({ card }: ToolCardProps): ReactNode {
  const data = card.data as ContextCardData;
  return (
    <div className="pull-card">
      {data.status === 'resolved' && <Pull {...data} />}
      {data.warnings.map((warning, position) => (
        <Note key={position} kind="warning">
          {warning}
        </Note>
      ))}
      {data.status === 'ambiguous' && (
        <>
          <p>Tell the agent which one to review:</p>
          <ul aria-label="Matching pull requests">
            {data.candidates.map((pull) => (
              <li key={pull.url}>
                <PullLine pull={pull} />
              </li>
            ))}
          </ul>
        </>
      )}
    </div>
  );
}

function Pull({ pull, state, author, baseBranch, headBranch, policy, ...rest }: ResolvedContextCard): ReactNode {
  return (
    <>
      <PullLine pull={pull} />
      <Facts
        facts={{
          State: author ? `${STATES[state]}, by ${author}` : STATES[state],
          Merges: `${headBranch} (${pull.head.slice(0, 7)}) into ${baseBranch}`,
          Guidance: listOf(policy),
        }}
      />
      <Checks checks={rest.checks} checkCount={rest.checkCount} />
      <Files files={rest.files} fileCount={rest.fileCount} />
    </>
  );
}

function Checks({ checks, checkCount }: Pick<ResolvedContextCard, 'checks' | 'checkCount'>): ReactNode {
  if (!checks) return <Note kind="warning">The checks could not be read.</Note>;
  if (checkCount === 0) return <Note kind="info">No checks have reported on this commit.</Note>;
  return (
    <ul className="pull-checks" aria-label="Checks">
      {checks.map(({ name, state }, position) => (
        <li key={position} className={`pull-check-${state}`}>
          <Icon name={CHECK_ICONS[state]} />
          <span>
            <RevealedText text={name} /> <span className="diff-action">{state}</span>
          </span>
        </li>
      ))}
      {checkCount > checks.length && <li>{counted(checkCount - checks.length, 'more check')}</li>}
    </ul>
  );
}

function Files({ files, fileCount }: Pick<ResolvedContextCard, 'files' | 'fileCount'>): ReactNode {
  if (fileCount === 0) return <Note kind="info">It changes no files.</Note>;
  return (
    <div className="diff" role="group" aria-label="Changed files">
      {files.map((file) => (
        <Fragment key={file.path}>
          <div className="diff-header">
            <FileName file={file} />
            <Counts added={file.added} removed={file.removed} />
          </div>
          {file.warning && <Remark icon="warning">{file.warning}</Remark>}
        </Fragment>
      ))}
      {fileCount > files.length && <Remark icon="ellipsis">{counted(fileCount - files.length, 'more file')}</Remark>}
    </div>
  );
}
