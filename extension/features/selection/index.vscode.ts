import * as vscode from 'vscode';
import type { Feature } from '../../core/feature';
import type { Parts } from './requests';

/** Edit, Explain and Fix, for the lines at hand in the editor. */
export function selectionFeature(parts: Parts, activeEditor: () => vscode.TextEditor | undefined): Feature {
  const command = (name: 'edit' | 'explain' | 'fix') => async (target?: unknown) =>
    (await import('./commands.vscode')).run(name, parts, target, vscode.window.activeTextEditor ?? activeEditor());
  return {
    commands: {
      'outrigger.editSelection': command('edit'),
      'outrigger.explainSelection': command('explain'),
      'outrigger.fixProblem': command('fix'),
    },
    disposables: [
      vscode.languages.registerCodeActionsProvider('*', {
        provideCodeActions: async (document, range, context) =>
          (await import('./code-actions.vscode')).codeActions(parts.workspace, document, range, context),
      }),
    ],
  };
}
