import type { ReactNode } from 'react';
import { byteSize, counted, exactCount } from '../../../shared/amounts';
import type { FileDiff } from '../../../shared/cards';
import { Icon } from '../icon';
import { RevealedText } from '../revealed-text';
import './diff.css';

type Counted = Pick<FileDiff, 'added' | 'removed'>;
type Named = Pick<FileDiff, 'path' | 'action' | 'from' | 'binarySize'>;

const ACTIONS: Record<FileDiff['action'], string> = {
  create: 'new file',
  edit: '',
  delete: 'deleted',
  move: 'moved from ',
  'create-folder': 'new folder',
};

export function FileName({ file: { path, action, from = '', binarySize } }: { file: Named }): ReactNode {
  const remarks = [ACTIONS[action] + from, binarySize !== undefined && `binary, ${byteSize(binarySize)}`];
  return (
    <span className="diff-path">
      <RevealedText text={path} />{' '}
      <span className="diff-action">
        <RevealedText text={remarks.filter(Boolean).join(', ')} />
      </span>
    </span>
  );
}

export function Counts({ added, removed }: Counted): ReactNode {
  if (added + removed === 0) return null;
  return (
    <span className="diff-counts" role="img" aria-label={describeCounts({ added, removed })}>
      <span className="diff-count-added">+{exactCount(added)}</span>{' '}
      <span className="diff-count-removed">−{exactCount(removed)}</span>
    </span>
  );
}

function describeCounts({ added, removed }: Counted): string {
  return `${counted(added, 'line')} added, ${exactCount(removed)} removed`;
}

/** A move, a folder and a binary file have no text to compare. */
export function hasText({ action, removed, binarySize }: FileDiff): boolean {
  return binarySize === undefined && (action === 'edit' || action === 'create' || removed > 0);
}

export function Remark({ icon, children }: { icon: string; children: ReactNode }): ReactNode {
  return (
    <p className="diff-remark">
      <Icon name={icon} />
      <span>{children}</span>
    </p>
  );
}
