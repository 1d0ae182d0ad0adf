import type { ReactNode } from 'react';
import { byteSize, counted, exactCount } from '../../../shared/amounts';
import type { IndexStatus } from '../../../shared/search';
import { LinkButton } from '../../components/link-button';
import { Note } from '../../components/note';

interface IndexStateProps {
  status: IndexStatus;
  reindex(): void;
  cancel(): void;
}

export function IndexState({ status, reindex, cancel }: IndexStateProps): ReactNode {
  const { progress, gaps, skipped, problem } = status;
  return (
    <section className="index-state" aria-label="Index">
      {problem && <Note kind="error">{problem}</Note>}
      {!progress && gaps.length > 0 && <Note kind="warning">The index is partial. {gaps.join(' ')}</Note>}
      {progress && <progress aria-label="Indexing" value={progress.total && progress.done} max={progress.total} />}
      <div className="index-state-line">
        <span>{describe(status)}</span>
        <LinkButton onClick={progress ? cancel : reindex}>{progress ? 'Cancel' : 'Re-index'}</LinkButton>
      </div>
      {!progress && skipped.length > 0 && <div>Not indexed: {skipped.join(', ')}.</div>}
    </section>
  );
}

function describe({ progress, files, bytes, updatedAt }: IndexStatus): string {
  if (progress?.total) return `Indexing ${exactCount(progress.done)} of ${counted(progress.total, 'file')}…`;
  if (progress) return 'Finding files…';
  const size = byteSize(bytes);
  const time = updatedAt && new Date(updatedAt).toLocaleTimeString(undefined, { timeStyle: 'short' });
  return `${counted(files, 'file')} indexed, ${size}${time ? `, at ${time}` : ''}`;
}
