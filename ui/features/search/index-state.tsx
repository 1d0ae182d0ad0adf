import type { ReactNode } from 'react';
import { byteSize } from '../../../shared/amounts';
import type { IndexStatus } from '../../../shared/search';
import { LinkButton } from '../../components/link-button';
import { Note } from '../../components/note';

interface IndexStateProps {
  status: IndexStatus;
  reindex(): void;
  cancel(): void;
}

export const countFiles = (count: number): string => `${count.toLocaleString()} ${count === 1 ? 'file' : 'files'}`;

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
  if (progress?.total) return `Indexing ${progress.done.toLocaleString()} of ${countFiles(progress.total)}…`;
  if (progress) return 'Finding files…';
  const size = byteSize(bytes);
  const time = updatedAt && new Date(updatedAt).toLocaleTimeString(undefined, { timeStyle: 'short' });
  return `${countFiles(files)} indexed, ${size}${time ? `, at ${time}` : ''}`;
}
