import * as vscode from 'vscode';
import type { Notify } from '../../../shared/contract';
import type { Feature } from '../../core/feature';
import type { Workspace } from '../../core/workspace/workspace';
import { ActiveEditor } from './active-editor.vscode';

interface EditorDependencies {
  workspace: Workspace;
  notify: Notify;
}

interface EditorFeature extends Feature {
  /** The one that the user is working in, also while the focus is in the chat. */
  activeEditor(): vscode.TextEditor | undefined;
  activePlace: ActiveEditor['place'];
}

export function editorFeature({ workspace, notify }: EditorDependencies): EditorFeature {
  const active = new ActiveEditor(workspace, (attachment) => notify('editor/active', { attachment }));
  return {
    activeEditor: () => active.editor(),
    activePlace: () => active.place(),
    handlers: {
      'editor/active': () => active.attachment(),
      'editor/open': ({ path, line }) => open(workspace, path, line),
      'editor/insert': ({ text }) => insert(active.editor(), text),
      'editor/copy': ({ text }) => vscode.env.clipboard.writeText(text),
    },
    disposables: [active],
  };
}

async function open(workspace: Workspace, path: string, line?: number): Promise<void> {
  const { findFile } = await import('./find-file');
  const { uri, kind } = await findFile(workspace, path);
  const selection = line ? new vscode.Range(line - 1, 0, line - 1, 0) : undefined;
  if (kind === 'folder') await vscode.commands.executeCommand('revealInExplorer', vscode.Uri.parse(uri));
  else await vscode.commands.executeCommand('vscode.open', vscode.Uri.parse(uri), { selection });
}

async function insert(editor: vscode.TextEditor | undefined, text: string): Promise<void> {
  if (!editor) throw new Error('Open a file and place the cursor where the code should go.');
  const applied = await editor.edit((edit) => edit.replace(editor.selection, text));
  if (!applied) throw new Error('The editor did not accept the text. The file may be read-only.');
}
