import type { ContextItem } from '../../core/context-source';
import type { WorkspaceFolder } from '../../core/workspace/workspace';

export function describeFolders(folders: WorkspaceFolder[]): ContextItem[] {
  if (folders.length === 0) return [];
  const names = folders.map(({ name }) => JSON.stringify(name));
  // Told a lone folder's name, a small model starts every path with it.
  const text =
    folders.length === 1
      ? 'Give paths relative to the workspace folder, which is ".". Never start one with "/".'
      : `The workspace has these folders: ${names.map((name, index) => `${index}: ${name}`).join(', ')}. ` +
        'Start every path with its folder\'s number, as in "0:src/app.py".';
  return [{ key: 'workspace:folders', text, explains: 'workspace/' }];
}
