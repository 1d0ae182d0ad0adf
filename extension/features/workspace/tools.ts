import type { Edits } from '../../core/edits/edits';
import type { Tool } from '../../core/tool';
import { fileStat } from './file-stat';
import { listFiles } from './list-files';
import { editNotebook } from './notebook/edit-notebook';
import { createDirectory, deleteFile, moveFile } from './path-tools';
import { readFile } from './read-file';
import { searchText } from './search-text';
import type { Sieve } from './sieve';
import { applyEdits, replaceText, writeFile } from './text-tools';

export function workspaceTools(edits: Edits, sieve?: Sieve): Tool[] {
  const { workspace } = edits;
  return [
    listFiles(workspace),
    readFile(workspace),
    searchText(workspace, sieve),
    fileStat(workspace),
    writeFile(edits),
    replaceText(edits),
    applyEdits(edits),
    editNotebook(edits),
    deleteFile(edits),
    moveFile(edits),
    createDirectory(edits),
  ];
}
