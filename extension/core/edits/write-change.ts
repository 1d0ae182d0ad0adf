import { sameBytes } from '../workspace/encoding';
import type { WorkspacePath } from '../workspace/paths';
import type { Workspace } from '../workspace/workspace';
import type { EncodedChange } from './file-change';

export interface Undo {
  path: string;
  run: () => Promise<void>;
}

/**
 * Writes one file, and adds the way back to `undos` even when it fails halfway.
 *
 * Only unsaved work goes through the editor. An editor's save rewrites mixed line endings and runs formatters,
 * so any other file is written directly, and an editor that shows it reloads.
 */
export async function writeChange(workspace: Workspace, change: EncodedChange, undos: Undo[]): Promise<void> {
  const { file, before, text, oldBytes, newBytes } = change;
  const { uri, path } = file;
  if (before?.isUnsaved) {
    await workspace.editBuffer(uri, before.text, text);
    undos.push({ path, run: () => restoreBuffer(workspace, uri, before.text) });
    await workspace.saveBuffer(uri);
  } else if (oldBytes) {
    undos.push({ path, run: () => restoreBytes(workspace, uri, oldBytes) });
    await workspace.write(uri, newBytes);
  } else {
    const created = await missingAlong(workspace, file);
    undos.push({ path, run: () => removeAll(workspace, created) });
    await workspace.write(uri, newBytes);
  }
}

async function restoreBuffer(workspace: Workspace, uri: string, original: string): Promise<void> {
  const current = workspace.buffer(uri);
  if (!current) throw new Error('its editor was closed');
  if (current.text === original) return;
  await workspace.editBuffer(uri, current.text, original);
  if (!current.isUnsaved) await workspace.saveBuffer(uri);
}

async function restoreBytes(workspace: Workspace, uri: string, bytes: Uint8Array): Promise<void> {
  const current = await workspace.read(uri).catch(() => undefined);
  if (!current || !sameBytes(current, bytes)) await workspace.write(uri, bytes);
}

/** A new file and the folders that writing it will create, deepest first. */
async function missingAlong(workspace: Workspace, { folder, segments }: WorkspacePath): Promise<string[]> {
  const missing: string[] = [];
  for (let depth = segments.length; depth > 0; depth--) {
    const uri = workspace.join(folder.uri, segments.slice(0, depth));
    if (await workspace.stat(uri)) break;
    missing.push(uri);
  }
  return missing;
}

async function removeAll(workspace: Workspace, uris: string[]): Promise<void> {
  for (const uri of uris) if (await workspace.stat(uri)) await workspace.remove(uri);
}
