import * as vscode from 'vscode';
import type { SuggestedDocument, SuggestionParts } from '../parts';
import { EditHistory } from './history';
import { Offer } from './offer.vscode';
import { Predictor } from './predictor';
import type { Prediction } from './reply';
import { review } from './review.vscode';

/** More come from a formatter or Replace All, and copying the file anew is quicker than following them. */
const MAX_CHANGES_AT_ONCE = 50;

/** Next edit while it is turned on: follows the active editor, and answers the keys. */
export class Watcher {
  private readonly history = new EditHistory<vscode.TextDocument>();
  private readonly offer = new Offer();
  private readonly predictor: Predictor<vscode.TextDocument>;
  private readonly subscriptions: vscode.Disposable;

  constructor(parts: SuggestionParts) {
    const { history, offer } = this;
    this.predictor = new Predictor(parts, history, {
      cursor() {
        const editor = vscode.window.activeTextEditor;
        if (!editor || !history.follows(editor.document)) return undefined;
        const isOneCursor = editor.selections.length === 1 && editor.selection.isEmpty;
        return isOneCursor ? { source: editor.document, line: editor.selection.active.line } : undefined;
      },
      describe,
      show: (edit) => offer.show(vscode.window.activeTextEditor!, edit, history.lines),
    });
    this.subscriptions = vscode.Disposable.from(
      offer,
      vscode.window.onDidChangeActiveTextEditor(() => this.followActiveEditor()),
      vscode.window.onDidChangeTextEditorSelection(() => offer.followCursor()),
      vscode.window.onDidChangeTextEditorVisibleRanges(() => offer.followCursor()),
      vscode.workspace.onDidChangeTextDocument((event) => this.noteChange(event)),
      vscode.workspace.onDidCloseTextDocument((document) => history.forget(document)),
      // A change of language closes a document and opens it again, in the same editor.
      vscode.workspace.onDidOpenTextDocument((document) => {
        if (document === vscode.window.activeTextEditor?.document) this.followActiveEditor();
      }),
    );
    this.followActiveEditor();
  }

  hasGhostText(): boolean {
    return this.offer.isGhostText;
  }

  trigger(): Promise<Prediction> {
    this.offer.withdraw();
    return this.predictor.predict(true);
  }

  async goToOrAccept(): Promise<void> {
    // The key was pressed just after the edit was withdrawn, and so is the editor's.
    if (!this.offer.edit) await vscode.commands.executeCommand('tab');
    else if (this.offer.isInReach()) await this.accept();
    else this.offer.jump();
  }

  async review(): Promise<void> {
    const { edit } = this.offer;
    if (!edit) return;
    const isAccepted = await review(edit);
    if (this.offer.edit !== edit) return;
    if (isAccepted) await this.accept();
    else this.dismiss();
  }

  dismiss(): void {
    if (this.offer.edit) this.predictor.dismiss(this.offer.edit);
    this.stop();
  }

  dispose(): void {
    this.predictor.cancel();
    this.subscriptions.dispose();
  }

  /** One accepted edit tends to lead to another, and there is no typing to wait for. */
  private async accept(): Promise<void> {
    if (await this.offer.accept()) void this.predictor.predict(false);
  }

  private stop(): void {
    this.predictor.cancel();
    this.offer.withdraw();
  }

  private followActiveEditor(): void {
    this.stop();
    const document = vscode.window.activeTextEditor?.document;
    if (!document || document.uri.scheme === 'output' || this.history.follows(document)) return;
    this.history.follow(document, document.getText());
  }

  private noteChange({ document, contentChanges, reason }: vscode.TextDocumentChangeEvent): void {
    if (contentChanges.length === 0) return;
    // Its edits' line numbers would no longer hold.
    if (!this.history.follows(document)) return this.history.forget(document);
    if (contentChanges.length > MAX_CHANGES_AT_ONCE) {
      this.history.forget(document);
      return this.followActiveEditor();
    }
    this.stop();
    this.history.record(contentChanges);
    const isUndoOrRedo = reason !== undefined;
    if (!isUndoOrRedo) this.predictor.afterEdit();
  }
}

function describe(document: vscode.TextDocument): SuggestedDocument {
  const opening = document.getText(new vscode.Range(new vscode.Position(0, 0), document.positionAt(2000)));
  return { uri: document.uri.toString(), languageId: document.languageId, opening };
}
