import type { FileWrite } from '../../../core/edits/plan';
import type { WorkspacePath } from '../../../core/workspace/paths';
import type { WorkspaceFolder } from '../../../core/workspace/workspace';

/** What tracking may cost. docs/undo.md gives the same figures. */
export interface Limits {
  /** Files and folders that one look at the workspace takes in. */
  entries: number;
  /** For that look, and again for making copies. */
  milliseconds: number;
  fileBytes: number;
  /** Of the copies of all files. */
  copyBytes: number;
  /** Of what one command adds to the journal. */
  recordFiles: number;
  recordBytes: number;
}

const MIB = 1024 * 1024;

export const LIMITS: Limits = {
  entries: 100_000,
  milliseconds: 5000,
  fileBytes: 8 * MIB,
  copyBytes: 256 * MIB,
  recordFiles: 5000,
  recordBytes: 64 * MIB,
};

/** Why there is no copy of a file. */
export type Lack = 'secret' | 'hidden' | 'link' | 'large' | 'unreadable' | 'over-limit' | 'moved';

/** Where a file's bytes lie among the copies. */
export interface Copy {
  start: number;
  length: number;
}

export interface Stamp {
  size: number;
  mtimeMs: number;
  ctimeMs: number;
  ino: number;
  mode: number;
}

/** A regular file, or a link. */
export interface FileNode extends Stamp {
  kind: 'file';
  /** A move keeps it. Zero where the file system has none. */
  birthtimeMs: number;
  isHidden: boolean;
  /** It changed so shortly before the look that a further change might leave the same stamp. */
  isRecent: boolean;
  copy?: Copy;
  lack?: Lack;
}

export interface FolderNode {
  kind: 'folder';
  isHidden: boolean;
  /** Absent when it could not be read, or lies beyond the limits. */
  entries?: Map<string, TreeNode>;
  /** Differs whenever the ignore rules in force here do. */
  rulesKey?: string;
}

/** Ignored names are kept, so that a change to the rules cannot make an old file look new. */
export type TreeNode = FileNode | FolderNode | { kind: 'ignored'; isFolder: boolean };

export interface Snapshot {
  roots: { folder: WorkspaceFolder; path: string; node: FolderNode }[];
  /** Some folders lie beyond the limits. */
  isCut: boolean;
}

/** A file that did change: with the bytes of both sides, or with the reason why they are not at hand. */
export interface Change {
  file: WorkspacePath;
  before?: FileNode;
  after?: FileNode;
  write?: FileWrite;
  lack?: Lack;
}

export function sameStamp(a: Stamp, b: Stamp): boolean {
  return a.size === b.size && a.mtimeMs === b.mtimeMs && a.ctimeMs === b.ctimeMs && a.ino === b.ino;
}
