import type { Edits } from '../../core/edits/edits';
import type { Feature } from '../../core/feature';
import { describeFolders } from './folders';
import { listFiles } from './list-files';
import { readFile } from './read-file';
import { replaceText } from './replace-text';
import { searchText } from './search-text';
import { writeFile } from './write-file';

export function workspaceFeature(edits: Edits): Feature {
  const { workspace } = edits;
  return {
    tools: [listFiles(workspace), readFile(workspace), searchText(workspace), writeFile(edits), replaceText(edits)],
    contextSources: [async () => describeFolders(workspace.folders())],
  };
}
