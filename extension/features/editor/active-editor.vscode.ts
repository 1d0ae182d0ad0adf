import * as vscode from 'vscode';
import type { Attachment } from '../../../shared/attachments';
import { HIDING_FILE } from '../../core/workspace/hidden-files';
import { locate } from '../../core/workspace/paths';
import { isHiddenUri, isSecretUri } from '../../core/workspace/uri-guards';
import type { Workspace } from '../../core/workspace/workspace';

const DEBOUNCE_MS = 100;
const DOCUMENT_SCHEMES = new Set(['file', 'vscode-remote', 'untitled']);

/** Follows the file that the user is working in, also while focus is in the chat, a panel or another kind of tab. */
export class ActiveEditor {
  private last?: vscode.TextEditor;
  private reported?: string;
  private reports = 0;
  private timer?: ReturnType<typeof setTimeout>;
  private readonly subscriptions: vscode.Disposable;

  constructor(
    private readonly workspace: Workspace,
    private readonly onChange: (attachment: Attachment | undefined) => void,
  ) {
    const schedule = () => {
      clearTimeout(this.timer);
      this.timer = setTimeout(() => void this.report(), DEBOUNCE_MS);
    };
    this.subscriptions = vscode.Disposable.from(
      vscode.window.onDidChangeActiveTextEditor(schedule),
      vscode.window.onDidChangeVisibleTextEditors(schedule),
      vscode.window.onDidChangeTextEditorSelection(schedule),
      vscode.window.tabGroups.onDidChangeTabs(schedule),
      vscode.workspace.onDidChangeWorkspaceFolders(schedule),
      workspace.watch(HIDING_FILE, schedule),
    );
  }

  editor(): vscode.TextEditor | undefined {
    const { activeTextEditor, visibleTextEditors } = vscode.window;
    const editors = visibleTextEditors.filter((editor) => this.showsDocument(editor));
    this.last = [activeTextEditor, this.last].find((editor) => editor && editors.includes(editor));
    return this.last ?? (editors.length === 1 ? editors[0] : undefined);
  }

  /** The active file and its selected lines, unchecked. */
  place(): Pick<Attachment, 'uri' | 'lines'> | undefined {
    const editor = this.editor();
    return editor && { uri: editor.document.uri.toString(), lines: selectedLines(editor.selection) };
  }

  async attachment(): Promise<Attachment | undefined> {
    const editor = this.editor();
    if (!editor) return undefined;
    const { document, selection } = editor;
    const lines = selectedLines(selection);
    const uri = document.uri.toString();
    const opening = document.getText(new vscode.Range(0, 0, 20, 0));
    if (!lines && (await isSecretUri(this.workspace, uri, opening))) return undefined;
    if (await isHiddenUri(this.workspace, uri).catch(() => true)) return undefined;
    return { kind: 'file', uri, path: locate(this.workspace, uri)?.path ?? document.uri.fsPath, lines };
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.subscriptions.dispose();
  }

  private async report(): Promise<void> {
    const turn = ++this.reports;
    const attachment = await this.attachment();
    if (turn !== this.reports) return;
    const description = JSON.stringify({ attachment });
    if (description === this.reported) return;
    this.reported = description;
    this.onChange(attachment);
  }

  /** Output panes, the sides of a diff and other embedded editors have no text tab of their own. */
  private showsDocument({ document, viewColumn }: vscode.TextEditor): boolean {
    const input = vscode.window.tabGroups.all.find((group) => group.viewColumn === viewColumn)?.activeTab?.input;
    const uri = document.uri.toString();
    if (!(input instanceof vscode.TabInputText) || input.uri.toString() !== uri) return false;
    return DOCUMENT_SCHEMES.has(document.uri.scheme) || locate(this.workspace, uri) !== undefined;
  }
}

function selectedLines({ isEmpty, start, end }: vscode.Selection): Attachment['lines'] {
  if (isEmpty) return undefined;
  // Selecting whole lines leaves the cursor at the start of the next one.
  return { start: start.line + 1, end: end.character === 0 ? end.line : end.line + 1 };
}
