import { sha256 } from '../hash';
import { decodeText } from './encoding';
import type { WorkspacePath } from './paths';
import type { Workspace } from './workspace';

const MIB = 1024 * 1024;
export const MAX_EDIT_BYTES: number = 8 * MIB;
export const MAX_READ_BYTES: number = 32 * MIB;

export interface SavedText {
  text: string;
  bytes: Uint8Array;
}

export interface TextFile {
  /** What the user sees: the editor's text while it has unsaved changes. */
  text: string;
  /** Depends on the text alone, so saving does not change it. */
  version: string;
  isUnsaved: boolean;
  /** What is on disk. Absent when the file was deleted under an editor with unsaved changes. */
  bytes?: Uint8Array;
}

/** The file is there, but cannot be had as text. */
export class NotTextError extends Error {
  constructor(
    message: string,
    readonly reason: 'binary' | 'too large' | 'not a regular file',
  ) {
    super(message);
  }
}

/** Undefined when there is no such file. */
export async function readTextFile(
  workspace: Workspace,
  file: WorkspacePath,
  maxBytes: number,
): Promise<TextFile | undefined> {
  const saved = await readSavedText(workspace, file, maxBytes);
  const unsaved = unsavedText(workspace, file.uri);
  const text = unsaved ?? saved?.text;
  if (text === undefined) return undefined;
  return { text, version: await versionOf(text), isUnsaved: unsaved !== undefined, bytes: saved?.bytes };
}

export async function versionOf(text: string): Promise<string> {
  return (await sha256(text)).slice(0, 12);
}

/** Undefined when there is no such file. */
export async function readSavedText(
  workspace: Workspace,
  { uri, path }: WorkspacePath,
  maxBytes: number,
): Promise<SavedText | undefined> {
  const stat = await workspace.stat(uri);
  if (!stat) return undefined;
  if (stat.kind !== 'file') {
    const problem = stat.kind === 'folder' ? 'is a folder. Name a file in it' : 'is not a regular file';
    throw new NotTextError(`${path} ${problem}.`, 'not a regular file');
  }
  assertSize(path, stat.size, maxBytes);
  const bytes = await workspace.read(uri);
  const text = await decodeText(workspace, uri, bytes);
  if (text === undefined) throw new NotTextError(`${path} is a binary file.`, 'binary');
  return { text, bytes };
}

export function unsavedText(workspace: Workspace, uri: string): string | undefined {
  const buffer = workspace.buffer(uri);
  return buffer?.isUnsaved ? buffer.text : undefined;
}

export function assertSize(path: string, size: number, maxBytes: number): void {
  if (size > maxBytes) throw new NotTextError(`${path} is over the limit of ${maxBytes / MIB} MiB.`, 'too large');
}
