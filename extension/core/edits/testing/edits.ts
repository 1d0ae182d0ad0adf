import { tempStorage } from '../../../testing/temp-storage';
import type { Storage } from '../../log/storage';
import { resolvePath } from '../../workspace/testing/resolve-path';
import { MAX_EDIT_BYTES, readTextFile } from '../../workspace/text-file';
import type { Workspace } from '../../workspace/workspace';
import type { ChangeLabel } from '../change-record';
import { Edits } from '../edits';
import { planChanges, type FileChange } from '../file-change';
import { Journal } from '../journal';

type Wanted = Record<string, string | null | { from: string }>;

export const TEST_CHAT = '00000000-0000-4000-8000-00000000000a';

/** One window's engine. Pass an earlier one's storage for the window after a restart. */
export function editsOn(workspace: Workspace, storage: Storage = tempStorage().storage) {
  const reports: string[] = [];
  return { edits: new Edits(workspace, new Journal(storage), (message) => reports.push(message)), storage, reports };
}

/** Applies changes as a call in `row` would, and returns their record. A text writes, `null` deletes, and `{ from }` moves. */
export async function change(edits: Edits, wanted: Wanted, label: Partial<ChangeLabel> = {}, signal?: AbortSignal) {
  const changes = await changesFor(edits.workspace, wanted);
  const labelled = { chatId: TEST_CHAT, row: 1, title: 'Test', ...label };
  return edits.apply(labelled, () => planChanges(edits.workspace, changes), signal);
}

export function changesFor(workspace: Workspace, wanted: Wanted): Promise<FileChange[]> {
  const changes = Object.entries(wanted).map(async ([path, text]): Promise<FileChange> => {
    const file = await resolvePath(workspace, path);
    if (path.endsWith('/')) return { action: 'create-folder', file };
    if (text === null) return { action: 'delete', file, bytes: await workspace.read(file.uri) };
    if (typeof text === 'string')
      return { action: 'write', file, before: await readTextFile(workspace, file, MAX_EDIT_BYTES), text };
    const from = await resolvePath(workspace, text.from);
    return { action: 'move', file, from, bytes: await workspace.read(from.uri) };
  });
  return Promise.all(changes);
}
