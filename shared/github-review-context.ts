import type { PolicySource, ReviewedPull } from './github-review';

export const CONTEXT_CARD: string = 'github-review-context';

export interface CheckSummary {
  name: string;
  state: 'failed' | 'pending' | 'passed' | 'skipped';
}

export interface ChangedFileSummary {
  path: string;
  action: 'create' | 'edit' | 'delete' | 'move';
  /** Where a renamed file was. */
  from?: string;
  added: number;
  removed: number;
  /** Why its lines cannot be read or commented on. */
  warning?: string;
}

export interface ResolvedContextCard {
  status: 'resolved';
  pull: ReviewedPull;
  state: 'open' | 'draft' | 'closed' | 'merged';
  author?: string;
  baseBranch: string;
  headBranch: string;
  /** The first few, failures first. Absent when they could not be read. */
  checks?: CheckSummary[];
  checkCount: number;
  /** The first few. */
  files: ChangedFileSummary[];
  fileCount: number;
  policy: PolicySource[];
  warnings: string[];
}

interface UnresolvedContextCard {
  status: 'ambiguous' | 'unresolved';
  candidates: Omit<ReviewedPull, 'head'>[];
  warnings: string[];
}

/** The data of a `CONTEXT_CARD`. */
export type ContextCardData = ResolvedContextCard | UnresolvedContextCard;
