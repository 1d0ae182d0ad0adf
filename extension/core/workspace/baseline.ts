import type { WorkspaceFolder } from './workspace';

export interface BaselineFile {
  kind: 'file' | 'link' | 'submodule';
  /** As Git names its content. */
  hash: string;
  size?: number;
}

export interface BaselineInventory {
  /** By path below the workspace's folder. */
  files: Map<string, BaselineFile>;
  isComplete: boolean;
}

/** A commit elsewhere that the workspace's only folder can be compared with. */
export interface Baseline {
  folder: WorkspaceFolder;
  /** Such as "ada/app, branch main, at 1f3…". */
  name: string;
  /** Why a difference may not be the user's own change. */
  warning?: string;
  /** The files at or below a path. */
  list(segments: string[]): Promise<BaselineInventory>;
  read(file: BaselineFile): Promise<Uint8Array>;
}

/** Undefined where the workspace has none. Rejects when it has one that cannot be reached. */
export type FindBaseline = (signal: AbortSignal) => Promise<Baseline | undefined>;
