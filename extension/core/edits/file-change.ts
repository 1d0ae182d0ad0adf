import { assertRoundTrip, encodeText } from '../workspace/encoding';
import type { WorkspacePath } from '../workspace/paths';
import { assertSize, MAX_EDIT_BYTES, type TextFile } from '../workspace/text-file';
import type { Workspace } from '../workspace/workspace';

export interface FileChange {
  /** A resolved path. */
  file: WorkspacePath;
  /** What the change was made from. Absent for a new file. */
  before?: TextFile;
  text: string;
}

/** A change with the exact bytes of both sides. Unsaved work counts as part of the old side, so undo keeps it. */
export interface EncodedChange extends FileChange {
  oldBytes?: Uint8Array;
  newBytes: Uint8Array;
}

/** Throws when a change could not be written without loss. */
export async function encodeChange(workspace: Workspace, change: FileChange): Promise<EncodedChange> {
  const { file, before, text } = change;
  if ((await workspace.stat(file.uri))?.isReadonly) throw new Error(`${file.path} is read-only.`);
  if (before?.bytes) await assertRoundTrip(workspace, file, before.bytes);
  const newBytes = await encodeText(workspace, file, text, before?.bytes);
  assertSize(`The new text of ${file.path}`, newBytes.length, MAX_EDIT_BYTES);
  const oldBytes = before?.isUnsaved ? await encodeText(workspace, file, before.text, before.bytes) : before?.bytes;
  return { ...change, oldBytes, newBytes };
}
