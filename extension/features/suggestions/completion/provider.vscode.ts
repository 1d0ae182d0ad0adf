import * as vscode from 'vscode';
import { setting } from '../../../vscode/settings';
import { cellAt } from '../notebooks.vscode';
import { Completer, type CompleterParts, type CompletionSettings, type Cursor } from './completer';
import type { Cell } from './context';

const OPENING_CHARACTERS = 2000;

/** Ghost text in files and notebook cells. */
export class CompletionProvider implements vscode.InlineCompletionItemProvider {
  private readonly completer: Completer;
  private registration?: vscode.Disposable;
  private offered?: { document: vscode.TextDocument; version: number; position: vscode.Position };

  constructor(
    parts: Omit<CompleterParts, 'settings'>,
    private readonly hasNextEdit: () => boolean,
  ) {
    this.completer = new Completer({ ...parts, settings });
  }

  /** Starts afresh under the settings as they are now. */
  restart(): void {
    this.dispose();
    if (!setting('completion.enabled')) return;
    this.registration = vscode.languages.registerInlineCompletionItemProvider({ pattern: '**' }, this);
  }

  isCompleting(): boolean {
    if (this.completer.isBusy()) return true;
    const editor = vscode.window.activeTextEditor;
    if (!editor || editor.document !== this.offered?.document) return false;
    return editor.document.version === this.offered.version && editor.selection.active.isEqual(this.offered.position);
  }

  async provideInlineCompletionItems(
    document: vscode.TextDocument,
    position: vscode.Position,
    { triggerKind }: vscode.InlineCompletionContext,
    token: vscode.CancellationToken,
  ): Promise<vscode.InlineCompletionItem[]> {
    // To show its ghost text, next edit has the editor ask every provider, which looks like the user's own command.
    if (token.isCancellationRequested || this.hasNextEdit()) return [];
    const { version } = document;
    const cancelled = new AbortController();
    const listener = token.onCancellationRequested(() => cancelled.abort());
    const cursor = cursorAt(document, position, triggerKind === vscode.InlineCompletionTriggerKind.Invoke);
    const completion = await this.completer.complete(cursor, cancelled.signal);
    listener.dispose();
    if (!completion) return [];
    this.offered = { document, version, position };
    const range = new vscode.Range(position, position.translate(0, completion.replaces));
    return [new vscode.InlineCompletionItem(completion.text, range)];
  }

  dispose(): void {
    this.completer.reset();
    this.registration?.dispose();
    this.registration = this.offered = undefined;
  }
}

function settings(): CompletionSettings {
  return {
    languages: setting('completion.languages'),
    systemPrompt: setting('completion.systemPrompt').trim(),
    maxPrefixCharacters: setting('completion.maxPrefixCharacters'),
    maxSuffixCharacters: setting('completion.maxSuffixCharacters'),
    maxTokens: setting('completion.maxTokens'),
    delayMs: setting('completion.delayMs'),
  };
}

/** Reads only the text near the cursor, so that a file's length costs nothing. */
function cursorAt(document: vscode.TextDocument, position: vscode.Position, isAsking: boolean): Cursor {
  const { maxPrefixCharacters, maxSuffixCharacters } = settings();
  const read = (from: number, to: number) =>
    document.getText(new vscode.Range(document.positionAt(from), document.positionAt(to)));
  const offset = document.offsetAt(position);
  const cell = cellAt(document.uri);
  return {
    uri: document.uri.toString(),
    languageId: document.languageId,
    opening: read(0, OPENING_CHARACTERS),
    lineEnding: document.eol === vscode.EndOfLine.CRLF ? '\r\n' : '\n',
    offset,
    before: read(Math.max(0, offset - maxPrefixCharacters), offset),
    after: read(offset, offset + maxSuffixCharacters),
    cells: cell && { above: cellsFrom(cell, -1), below: cellsFrom(cell, 1) },
    isAsking,
  };
}

function* cellsFrom({ notebook, index }: vscode.NotebookCell, step: 1 | -1): Generator<Cell> {
  for (let at = index + step; at >= 0 && at < notebook.cellCount; at += step) {
    const { kind, document } = notebook.cellAt(at);
    yield { isCode: kind === vscode.NotebookCellKind.Code, languageId: document.languageId, text: document.getText() };
  }
}
