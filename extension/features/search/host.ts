import type { IndexStatus } from '../../../shared/search';
import type { Workspace, WorkspaceFolder } from '../../core/workspace/workspace';

export interface IndexLimits {
  maxFiles: number;
  maxFileBytes: number;
  maxTotalBytes: number;
}

export interface IndexHost {
  workspace: Workspace;
  limits(): IndexLimits;
  /** The unchecked values of `files.exclude` and `search.exclude`, in that order. */
  excludeSettings(folder: WorkspaceFolder): unknown[];
  onStatus(status: IndexStatus): void;
}
