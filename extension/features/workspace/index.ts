import type { Feature } from '../../core/feature';
import type { Workspace } from '../../core/workspace/workspace';
import { describeFolders } from './folders';
import { listFiles } from './list-files';
import { readFile } from './read-file';
import { replaceText } from './replace-text';
import { searchText } from './search-text';
import { writeFile } from './write-file';

export function workspaceFeature(workspace: Workspace): Feature {
  return {
    tools: [listFiles, readFile, searchText, writeFile, replaceText].map((create) => create(workspace)),
    contextSources: [async () => describeFolders(workspace.folders())],
  };
}
