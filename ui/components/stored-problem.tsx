import type { MouseEvent, ReactNode } from 'react';
import { LinkButton } from './link-button';
import { Note } from './note';

interface StoredProblemProps {
  problem: { kind: string; message: string };
  /** Offered only for a damaged file, since one that is newer or out of reach may be sound. */
  startOver?(event: MouseEvent): void;
  /** What holds meanwhile. */
  children?: ReactNode;
}

/** Says why a stored file cannot be used, and offers the way out. */
export function StoredProblem({ problem, startOver, children }: StoredProblemProps): ReactNode {
  return (
    <Note kind="error">
      {problem.message} {children}{' '}
      {problem.kind === 'damaged' && startOver && <LinkButton onClick={startOver}>Start over</LinkButton>}
    </Note>
  );
}
