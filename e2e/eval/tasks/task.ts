import type { Files } from '../../harness/files';

/** The last line of every hidden test, so that a program which exits early does not pass. */
export const PASSED: string = 'Every hidden check passed.';

export type Command = [program: string, ...args: string[]];

export interface Language {
  name: string;
  /** Succeeds where the toolchain works. */
  probe: Command;
  /** Builds and runs the hidden test. Each must succeed. */
  judge: Command[];
}

export interface Task {
  id: string;
  language: Language;
  /** The user's message. */
  prompt: string;
  files: Files;
  /** Added, in the top folder, once the agent has ended. */
  hidden: Files;
  /** Replaces some of `files`, to prove that the task can be done. */
  solution: Files;
}

/** A file's text, with its backslashes as written. */
export function code(parts: TemplateStringsArray, ...values: string[]): string {
  return String.raw(parts, ...values).replace(/^\n/, '');
}
