import type * as z from 'zod';
import type { Edits } from '../../../core/edits/edits';
import type { ToolContext } from '../../../core/tool';
import type { Workspace } from '../../../core/workspace/workspace';
import type { Interpreter, RunEvent } from '../interpreter';
import type { PackageSources } from '../packages';

export interface PythonParts {
  interpreter: Interpreter;
  edits: Edits;
  /** Asked for each installation, so that it follows the settings. */
  sources(): PackageSources;
}

/** `caution` hears what an approval must point out, such as a likely secret or a protected path. */
export interface Caller extends Pick<ToolContext, 'scope' | 'caution'> {
  /** Whose variables code runs with. */
  owner: string;
}

/** What an operation will do. One that does none of these needs no approval. */
export interface Effects {
  runsCode: boolean;
  downloads: boolean;
  workspaceRead: boolean;
  workspaceWrite: boolean;
  resets: boolean;
}

export const NO_EFFECTS: Effects = {
  runsCode: false,
  downloads: false,
  workspaceRead: false,
  workspaceWrite: false,
  resets: false,
};

interface RunOptions {
  signal?: AbortSignal;
  onEvent?(event: RunEvent): void;
}

export interface Prepared<Result> {
  /** Such as "Run scripts/report.py". It and `details` are plain text, and hold the caller's own words. */
  title: string;
  effects: Effects;
  /** One line for each thing that is read, downloaded or written. */
  details: string[];
  /** The code that will run. */
  code?: string;
  /** Does exactly what was prepared. */
  run(options?: RunOptions): Promise<Result>;
}

export interface Operation<Input = unknown, Result = unknown, Ready extends Prepared<Result> = Prepared<Result>> {
  /** The tool's name without its group, such as `run_code`. */
  name: string;
  description: string;
  schema: z.ZodType<Input>;
  /** Takes what `schema` has parsed. It changes nothing and starts no worker, and throws for what cannot be done. */
  prepare(input: Input, caller: Caller): Promise<Ready>;
  /** What a model is told. */
  report(result: Result): string;
}

export function assertTrusted(workspace: Workspace, action: string): void {
  if (!workspace.isTrusted()) throw new Error(`${action} needs a trusted workspace.`);
}
