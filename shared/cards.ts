import * as z from 'zod';

/**
 * What a tool shows the user beyond its title. The UI feature that fills the tool card slot for `kind` draws it.
 * It travels with its row, so it stays small: large content goes in a blob.
 */
export const card = z.object({ kind: z.string(), data: z.unknown() });
export type Card = z.infer<typeof card>;

export interface DiffHunk {
  oldStart: number;
  newStart: number;
  /** Each starts with a space, `+` or `-`. */
  lines: string[];
}

export interface FileDiff {
  path: string;
  /** Blobs that hold the whole text on each side. `before` is absent for a new file. */
  before?: string;
  after: string;
  added: number;
  removed: number;
  hunks: DiffHunk[];
  /** How many diff lines `hunks` leaves out. */
  omittedLines: number;
  /** Something to know before approving, such as unsaved changes that will be saved too. */
  note?: string;
}

/** The data of a card of kind `diff`. */
export interface DiffCardData {
  files: FileDiff[];
}
