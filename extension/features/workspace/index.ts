import type { Edits } from '../../core/edits/edits';
import type { Feature } from '../../core/feature';
import { fileStat } from './file-stat';
import { describeFolders } from './folders';
import { listFiles } from './list-files';
import { editNotebook } from './notebook/edit-notebook';
import { createDirectory, deleteFile, moveFile } from './path-tools';
import { readFile } from './read-file';
import { searchText } from './search-text';
import { applyEdits, replaceText, writeFile } from './text-tools';

export function workspaceFeature(edits: Edits): Feature {
  const { workspace } = edits;
  return {
    tools: [
      listFiles(workspace),
      readFile(workspace),
      searchText(workspace),
      fileStat(workspace),
      writeFile(edits),
      replaceText(edits),
      applyEdits(edits),
      editNotebook(edits),
      deleteFile(edits),
      moveFile(edits),
      createDirectory(edits),
    ],
    contextSources: [async () => describeFolders(workspace.folders())],
  };
}
