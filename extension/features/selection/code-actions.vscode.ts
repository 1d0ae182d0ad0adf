import * as vscode from 'vscode';
import { locate } from '../../core/workspace/paths';
import type { Workspace } from '../../core/workspace/workspace';

const FIX = vscode.CodeActionKind.QuickFix.append('outrigger');
const EDIT = vscode.CodeActionKind.RefactorRewrite.append('outrigger');
const EXPLAIN = vscode.CodeActionKind.Empty.append('outrigger.explain');

/** Asked at each move of the cursor, so it reads no file. The commands check what may be sent. */
export function codeActions(
  workspace: Workspace,
  { uri }: vscode.TextDocument,
  range: vscode.Range,
  { diagnostics, only, triggerKind }: vscode.CodeActionContext,
): vscode.CodeAction[] {
  const isAsked = triggerKind === vscode.CodeActionTriggerKind.Invoke;
  // That is `editor.codeActionsOnSave`, which a repository can set, and which runs whatever it is offered.
  if (!isAsked && only) return [];
  if (!workspace.isTrusted() || !locate(workspace, uri.toString())) return [];

  function action(title: string, kind: vscode.CodeActionKind, command: string): vscode.CodeAction {
    return { title, kind, command: { title, command, arguments: [new vscode.Location(uri, range)] } };
  }

  const problems = diagnostics.filter(isProblem);
  const actions: vscode.CodeAction[] = [];
  if (problems.length > 0) {
    actions.push({ ...action('Fix with Outrigger', FIX, 'outrigger.fixProblem'), diagnostics: problems });
  }
  // Unasked, these would put a light bulb beside every selection.
  if (isAsked && !range.isEmpty) {
    actions.push(
      action('Edit with Outrigger…', EDIT, 'outrigger.editSelection'),
      action('Explain with Outrigger', EXPLAIN, 'outrigger.explainSelection'),
    );
  }
  return actions.filter(({ kind }) => !only || only.contains(kind!));
}

/** What the Problems view lists. */
export function isProblem({ severity }: vscode.Diagnostic): boolean {
  return severity !== vscode.DiagnosticSeverity.Hint;
}
