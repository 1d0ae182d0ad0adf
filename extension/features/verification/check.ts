import type { WorkspacePath } from '../../core/workspace/paths';

/** A command that a project declares, and that shows whether it works. */
export interface Check {
  command: string;
  folder: WorkspacePath;
  /** Other commands that run all of the same. */
  spellings?: string[];
  /** What runs in a copy of the project, where `command` would reach back into the real one. */
  inCopy?: string;
  /** Why it must not be started. */
  obstacle?: string;
  /** It only reads the code, as a linter does. */
  isStatic?: boolean;
  /** It has no command, and stands for the tests that the project lacks. */
  isMissing?: boolean;
}

/** A file as it was before the turn. Without `bytes`, it did not exist. */
export interface Original {
  segments: string[];
  bytes?: Uint8Array;
  mode?: number;
}

export interface Copy {
  name: string;
  root: WorkspacePath;
  originals: Original[];
}

/** What checks need of the machine that runs them. */
export interface Machine {
  isWindows: boolean;
  /** A place in the scratch folder `name`, which is outside the workspace, quoted for the shell. */
  scratchPath(name: string, segments: string[]): string;
  /** Keeps a copy of a workspace folder, as it was before, in the scratch folder `name` for as long as `work` takes. */
  withCopy<Value>(copy: Copy, work: () => Promise<Value>, signal: AbortSignal): Promise<Value>;
  /** A lasting place in the scratch folder for what a project builds, quoted for the shell. */
  buildFolderFor(project: WorkspacePath): string;
  /** Whether a Gradle or Maven wrapper has already downloaded this distribution. */
  hasDistribution(tool: 'gradle' | 'maven', name: string): boolean;
}
