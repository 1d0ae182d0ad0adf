import type { Anchor, ReviewEvent } from '../../../../shared/github-review';

export const DECISIONS: Record<ReviewEvent, string> = {
  COMMENT: 'Comment',
  APPROVE: 'Approve',
  REQUEST_CHANGES: 'Request changes',
};

/** Such as "line 4" or "old lines 4–6". */
export function rangeOf({ side, startLine, line }: Anchor): string {
  const range = startLine === line ? `line ${line}` : `lines ${startLine}–${line}`;
  return side === 'LEFT' ? `old ${range}` : range;
}

export function placeOf(anchor: Anchor): string {
  return `${anchor.path}, ${rangeOf(anchor)}`;
}
