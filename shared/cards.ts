import * as z from 'zod';

/**
 * What a tool shows the user beyond its title. The UI feature that fills the tool card slot for `kind` draws it.
 * It travels with its row, so it stays small: large content goes in a blob.
 */
export const card = z.object({ kind: z.string(), data: z.unknown() });
export type Card = z.infer<typeof card>;

const diffHunk = z.object({
  oldStart: z.int(),
  newStart: z.int(),
  /** Each starts with a space, `+` or `-`. */
  lines: z.array(z.string()),
});
export type DiffHunk = z.infer<typeof diffHunk>;

export const fileDiff = z.object({
  action: z.enum(['create', 'edit', 'delete', 'move', 'create-folder']),
  path: z.string(),
  /** Where a moved file was. */
  from: z.string().optional(),
  added: z.int(),
  removed: z.int(),
  hunks: z.array(diffHunk),
  /** Whether its hunks can be taken one by one, and its text changed by hand. */
  isAdjustable: z.boolean(),
  /** The bytes that it will have, when they are not text and so have no diff. */
  binarySize: z.int().optional(),
  /** Something to know before approving, such as unsaved changes that will be saved too. */
  note: z.string().optional(),
});
export type FileDiff = z.infer<typeof fileDiff>;

/** The data of a card of kind `diff`. */
export interface DiffCardData {
  /** The blob that holds every file's whole diff and both of its sides. */
  proposal: string;
  fileCount: number;
  added: number;
  removed: number;
  /** The first few. `omittedLines` is how many diff lines `hunks` leaves out. */
  files: (FileDiff & { omittedLines: number })[];
}
