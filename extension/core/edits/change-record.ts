import * as z from 'zod';
import { blobId } from '../../../shared/events';

// This schema is the stored format: see docs/storage.md before changing it.

/** One side of a file: its hash, and where its bytes lie in the record's backup. */
const side = z.object({ hash: blobId, start: z.int().min(0), length: z.int().min(0) });
export type Side = z.infer<typeof side>;

/** An absent side means that there is no file. */
const recordedFile = z.object({
  uri: z.string(),
  path: z.string(),
  before: side.optional(),
  after: side.optional(),
  mode: z.int().optional(),
  previousMode: z.int().optional(),
  movedFrom: z.string().optional(),
  /** Why this may not be the command's work alone, so that it goes back only when the user names it. */
  doubt: z.string().optional(),
});
export type RecordedFile = z.infer<typeof recordedFile>;

/** What a command's record cannot take back. */
const commandLimits = z.object({
  /** `reason` completes a sentence that starts with the path. */
  unrestorable: z.array(z.object({ uri: z.string(), path: z.string(), reason: z.string() })),
  /** Sentences that say why the record may lack some of the changes. */
  gap: z.string().optional(),
});
export type CommandLimits = z.infer<typeof commandLimits>;

/** `CHAT/TIME-RANDOM`, so the ids of a chat sort by time. */
export const changeId = z.string().regex(/^[\w-]+\/\d+-[0-9a-f]+$/);

/** One transaction, as the journal keeps it. */
export const changeRecord = z.object({
  id: changeId,
  at: z.number(),
  chatId: z.string(),
  /** The row of the call that made it, or else how many rows its chat had. */
  row: z.int().min(0),
  title: z.string(),
  /** Present when the user took changes back: the records that this one undoes in full. */
  undoes: z.array(changeId).optional(),
  files: z.array(recordedFile),
  folders: z.array(z.object({ uri: z.string(), path: z.string(), isCreated: z.boolean() })),
  /** Present when a command made the changes, and they were recorded afterwards. */
  command: commandLimits.optional(),
  /** It broke off, and not all of it could be rolled back. */
  isPartial: z.boolean().optional(),
  isBackupRemoved: z.boolean().optional(),
});
export type ChangeRecord = z.infer<typeof changeRecord>;

export type ChangeLabel = Pick<ChangeRecord, 'chatId' | 'row' | 'title' | 'undoes'>;

/** Labels a change that a command or another extension makes. The nil UUID is the id of no chat. */
export const OUTSIDE_ANY_CHAT: Pick<ChangeLabel, 'chatId' | 'row'> = {
  chatId: '00000000-0000-0000-0000-000000000000',
  row: 0,
};
