import * as vscode from 'vscode';
import { changedLines } from '../core/edits/common-ends';
import { documentAt } from './workspace-buffers';

/** Replaces only the lines that differ, so that cursors and folds elsewhere stay where they are. */
export async function editBuffer(uri: string, before: string, after: string): Promise<void> {
  const document = documentAt(uri);
  if (!document || document.getText() !== before) throw new Error('Its text in the editor has changed.');
  const { start, end, text } = changedLines(before, after);
  const edit = new vscode.WorkspaceEdit();
  edit.replace(document.uri, new vscode.Range(document.positionAt(start), document.positionAt(end)), text);
  if (!(await vscode.workspace.applyEdit(edit))) throw new Error('The editor refused the change.');
}

export async function saveBuffer(uri: string): Promise<void> {
  const document = documentAt(uri);
  // Auto save may have been quicker, and `save` then answers false.
  if (document && ((await document.save()) || !document.isDirty)) return;
  throw new Error('The editor could not save it. The file may be read-only, or newer on disk.');
}
