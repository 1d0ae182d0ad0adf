import type { WorkspacePath } from '../../../core/workspace/paths';
import type { Check, Machine } from '../check';

/** A folder on the way up from an edited file. */
export interface Folder {
  place: WorkspacePath;
  names: string[];
  /** Empty for a file that is missing or cannot be read. */
  read(path: string): Promise<string>;
  list(path: string): Promise<string[]>;
}

/** A folder, then those above it as far as the workspace folder. */
export type Lineage = [Folder, ...Folder[]];

export interface ProjectKind {
  /** The names of the source files that belong to such a project before any other. */
  sources: RegExp;
  manifests: string[];
  /** None unless the first folder is such a project, and declares some. */
  checksIn(lineage: Lineage, machine: Machine): Promise<Check[]>;
}

export function has(folder: Folder, ...names: string[]): boolean {
  return names.some((name) => folder.names.includes(name));
}
