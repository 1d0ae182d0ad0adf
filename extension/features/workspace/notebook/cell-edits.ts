import { counted } from '../../../../shared/amounts';
import type { Edits } from '../../../core/edits/edits';
import type { TextChange } from '../../../core/edits/file-change';
import { keepLineEndings } from '../../../core/edits/line-endings';
import { proposeChanges } from '../../../core/edits/propose';
import type { PreparedCall, ToolContext } from '../../../core/tool';
import { missingFile } from '../near-name';
import { assertNoTwin, openForEdit } from '../open-for-edit';
import { cautionOfPlaceholder } from '../placeholders';
import { replaceIn } from '../replacing';
import { withRemarks } from '../wording';
import { readCells, showCells, type Cell } from './cells';
import type { CellEdit } from './edit-notebook';
import { isNotebook } from './is-notebook';
import { NotebookText } from './splicing';

const EMPTY_NOTEBOOK = `${JSON.stringify({ cells: [], metadata: {}, nbformat: 4, nbformat_minor: 5 }, undefined, 1)}\n`;

export async function proposeCellEdit(edits: Edits, edit: CellEdit, context: ToolContext): Promise<PreparedCall> {
  const { workspace } = edits;
  const { file, before } = await openForEdit(workspace, edit, context);
  if (!isNotebook(file)) throw new Error(`${file.path} is not a notebook. Use workspace_replace_text.`);
  if (workspace.hasUnsavedChanges(file.uri) && !before?.isUnsaved) {
    throw new Error(`${file.path} has unsaved changes in its notebook editor. Ask the user to save it first.`);
  }
  if (!before && edit.action !== 'insert') throw await missingFile(workspace, context, file);
  if (!before) await assertNoTwin(workspace, context, file);

  const original = before?.text.trim() ? before.text : EMPTY_NOTEBOOK;
  const cells = readCells(original);
  if (!cells) throw new Error(`${file.path} is not a valid notebook of format 4. Read it, and mend it as text.`);
  // A number alone would name another cell once the user has added one.
  if (cells.length > 0 && !isByText(edit) && context.seenVersion(file.uri) !== before?.version) {
    throw new Error(`You have not read ${file.path} as it is now. Read it, so that the cell numbers are right.`);
  }
  const { text, remark } = applyTo(new NotebookText(original), cells, edit, file.path, context);
  const change: TextChange = { action: 'write', file, before, text, isIndivisible: true, readable };
  return withRemarks(await proposeChanges(edits, [change], context), [remark]);
}

function applyTo(
  notebook: NotebookText,
  cells: Cell[],
  edit: CellEdit,
  path: string,
  context: ToolContext,
): { text: string; remark?: string } {
  const { cell: number, action, oldText, newText, replaceAll, cellType } = edit;
  const index = number - 1;
  const cell = cells[index];
  const place = `cell ${number} of ${path}`;
  if (!cell && (action !== 'insert' || index > cells.length)) {
    throw new Error(
      `${path} has ${counted(cells.length, 'cell')}. To add one at its end, insert cell ${cells.length + 1}.`,
    );
  }
  if (oldText && action !== 'replace')
    throw new Error(`oldText goes only with replace. To ${action} a cell, leave it out.`);
  if (action === 'delete') {
    return {
      text: notebook.withoutCell(index),
      remark: index < cells.length - 1 ? 'Later cells moved up by one.' : undefined,
    };
  }
  if (newText === undefined) throw new Error(`Give newText to ${action} a cell.`);
  if (action === 'insert' || !cell) {
    return {
      text: notebook.withCell(index, cellType ?? 'code', newText),
      remark: cell && 'Later cells moved down by one.',
    };
  }
  if (cellType && cellType !== cell.type) {
    throw new Error(`The type of ${place} is ${cell.type}. To change that, delete the cell and insert another.`);
  }
  const { text: source, remark } = oldText
    ? replaceIn(cell.source, place, { oldText, newText, replaceAll })
    : { text: keepLineEndings(cell.source, newText), remark: undefined };
  if (source === cell.source) throw new Error(`There is nothing to change in ${place}.`);
  cautionOfPlaceholder(context, path, cell.source, source);
  return { text: notebook.withSource(index, source), remark };
}

function isByText({ action, oldText }: CellEdit): boolean {
  return action === 'replace' && Boolean(oldText);
}

function readable(text: string): string {
  const cells = readCells(text);
  return cells ? showCells(cells, 'plain') : text;
}
