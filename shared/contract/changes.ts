import * as z from 'zod';
import type { Draft } from '../attachments';
import { chatId } from './chat';
import { returns } from './method';

const id = z.string().min(1);
const row = z.int().min(0);
const file = z.object({ chatId, uri: z.string() });

/** What the transcript and the composer show of a chat's changes. It grows only with what the user takes back. */
export const changesSummary = z.object({
  hasRecords: z.boolean(),
  /** The files that the chat's records leave otherwise than they found them. */
  fileCount: z.int(),
  /** The records that no longer stand, in all of their files or in some. */
  undone: z.record(z.string(), z.enum(['all', 'some'])),
  /** For each record in which the user took something back, how many files it wrote. */
  filesRestored: z.record(z.string(), z.int()),
});
export type ChangesSummary = z.infer<typeof changesSummary>;

/** A file, from its first recorded state to what it holds now. */
export interface ChangedFile {
  uri: string;
  path: string;
  action: 'create' | 'edit' | 'delete' | 'none';
  added: number;
  removed: number;
  /** Why it has no diff, in a few words. */
  obstacle?: string;
}

export interface RecordedChange {
  id: string;
  at: number;
  title: string;
  undone?: 'all' | 'some';
  hasBackup: boolean;
  /** A command's, with nothing that can be restored. */
  isEmpty?: boolean;
  /** What can be done with it now. */
  action?: 'undo' | 'redo';
}

/** A file that stays as it is, or a command whose changes are not all known. */
export interface Staying {
  /** For a command, its title. */
  path: string;
  /** Completes a sentence that starts with `path`. */
  reason: string;
}

/** What one command's record holds. */
export interface CommandRecord {
  fileCount: number;
  folderCount: number;
  unrestorableCount: number;
  /** Says why it may lack some of the changes. */
  gap?: string;
}

export interface ChangeList {
  files: ChangedFile[];
  fileCount: number;
  /** Newest first. */
  records: RecordedChange[];
  recordCount: number;
  backupCount: number;
  /** What commands changed beyond undoing. */
  unrestorable: Staying[];
  unrestorableCount: number;
}

export interface RewindPlan {
  going: { path: string; action: 'restore' | 'recreate' | 'remove' }[];
  staying: Staying[];
  /** Names exactly these writes. */
  digest: string;
}

export const changeRequests = {
  'changes/summary': returns<ChangesSummary>()(z.object({ chatId })),
  /** At most so many files of each kind, and so many records. */
  'changes/list': returns<ChangeList>()(z.object({ chatId, files: z.int().min(0), records: z.int().min(0) })),
  /** Stores a file's net diff, and returns the proposal for `editor/open-diff`. */
  'changes/file-diff': returns<string>()(file),
  /** Undefined unless the record is a command's. */
  'changes/command': returns<CommandRecord | undefined>()(z.object({ id })),
  'changes/undo': returns()(z.object({ id })),
  'changes/redo': returns()(z.object({ id })),
  /** Takes a file back to its first recorded state. Both ends of a move go together. */
  'changes/undo-file': returns()(file),
  /** Without `id`, all of the chat's. */
  'changes/remove-backups': returns()(z.object({ chatId, id: id.optional() })),
  /** `row` is a message of the user's, or a divider. */
  'changes/plan-rewind': returns<RewindPlan>()(z.object({ chatId, row })),
  /** `files` is the digest of the plan that was shown. Returns the message that was set aside. */
  'changes/rewind': returns<Draft | undefined>()(
    z.object({ chatId, row, conversation: z.boolean(), files: z.string().optional() }),
  ),
};

export interface ChangeNotifications {
  /** A chat's records have changed. `summary` comes along when that has too. */
  'changes/changed': { chatId: string; summary?: ChangesSummary };
}
