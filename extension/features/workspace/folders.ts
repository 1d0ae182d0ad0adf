import type { ContextItem } from '../../core/context-source';
import type { WorkspaceFolder } from '../../core/workspace/workspace';

export function describeFolders(folders: WorkspaceFolder[]): ContextItem[] {
  if (folders.length === 0) return [];
  const names = folders.map(({ name }) => JSON.stringify(name));
  const text =
    folders.length === 1
      ? `The workspace is the folder ${names[0]}. Give paths relative to it, without its name.`
      : `The workspace has these folders: ${names.map((name, index) => `${index}: ${name}`).join(', ')}. ` +
        'Start every path with its folder\'s number, as in "0:src/app.py".';
  return [{ key: 'workspace:folders', text, explains: 'workspace/' }];
}
