/** What the workspace index holds now. */
export interface IndexStatus {
  /** Present while it is being built. `total` is absent until all files have been found. */
  progress?: { done: number; total?: number };
  files: number;
  bytes: number;
  /** Absent until a build has ended. */
  updatedAt?: number;
  /** Sentences on why it covers only part of the workspace. */
  gaps: string[];
  /** Such as "3 binary". */
  skipped: string[];
  /** Why the last build or update failed. */
  problem?: string;
}

interface Passage {
  startLine: number;
  endLine: number;
  /** The line that matches best. */
  preview: string;
}

export interface FoundFile {
  path: string;
  passages: Passage[];
}
