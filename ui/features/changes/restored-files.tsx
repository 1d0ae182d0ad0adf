import type { ReactNode } from 'react';
import { counted } from '../../../shared/amounts';
import type { ChangeProps } from '../../shell/slots';
import { ownerOf, useSummary } from './summaries';

export function RestoredFiles({ changeId }: ChangeProps): ReactNode {
  const count = useSummary(ownerOf(changeId), ({ filesRestored }) => filesRestored[changeId]);
  const isUndone = useSummary(ownerOf(changeId), ({ undone }) => changeId in undone);
  const subject = count === undefined ? 'Files' : count === 0 ? 'Only folders' : counted(count, 'file');
  return `${subject} went back${isUndone ? ', which was later undone' : ''}.`;
}
