import * as vscode from 'vscode';
import { ghostTextOf } from './layout';
import { spanOf, textChangeOf, type LineEdit } from './line-edit';
import { Preview, rangeOf } from './preview.vscode';

/** The keybindings in the manifest hold only while this is true. */
const PREVIEW_KEY = 'outrigger.nextEditVisible';

interface Offered {
  editor: vscode.TextEditor;
  edit: LineEdit;
  /** Where the cursor was. Undefined for a preview. */
  ghostAt?: vscode.Position;
  /** Made for this version of the document, and for no other. */
  version: number;
  change: { range: vscode.Range; text: string };
}

/** The one edit on offer, as ghost text or as a preview. */
export class Offer implements vscode.InlineCompletionItemProvider {
  private current?: Offered;
  private readonly preview = new Preview();
  private readonly provider = vscode.languages.registerInlineCompletionItemProvider({ pattern: '**' }, this);

  get edit(): LineEdit | undefined {
    return this.current?.edit;
  }

  get isGhostText(): boolean {
    return this.current?.ghostAt !== undefined;
  }

  show(editor: vscode.TextEditor, edit: LineEdit, lines: readonly string[]): void {
    this.withdraw();
    const { document, selection } = editor;
    const { range, text } = textChangeOf(edit, lines);
    const { start, end } = range;
    const change = { range: new vscode.Range(start.line, start.character, end.line, end.character), text };
    const hasGhostText = vscode.workspace.getConfiguration('editor', document).get('inlineSuggest.enabled');
    const ghostAt = hasGhostText && ghostTextOf(edit, selection.active) ? selection.active : undefined;
    this.current = { editor, edit, ghostAt, version: document.version, change };
    if (ghostAt) return void vscode.commands.executeCommand('editor.action.inlineSuggest.trigger');
    // First, so that Tab does what the hint says from the moment that is drawn.
    void vscode.commands.executeCommand('setContext', PREVIEW_KEY, true);
    this.preview.draw(editor, edit);
    this.followCursor();
  }

  provideInlineCompletionItems(document: vscode.TextDocument, cursor: vscode.Position): vscode.InlineCompletionItem[] {
    const { current } = this;
    if (!current?.ghostAt || current.editor.document !== document || current.version !== document.version) return [];
    const ghost = ghostTextOf(current.edit, cursor);
    return ghost ? [new vscode.InlineCompletionItem(ghost.text, rangeOf(ghost))] : [];
  }

  /** Keeps the hint true as the cursor or the view moves. */
  followCursor(): void {
    if (!this.current) return;
    const { editor, edit, ghostAt } = this.current;
    if (ghostAt) return ghostAt.isEqual(editor.selection.active) ? undefined : this.withdraw();
    const { first } = spanOf(edit);
    const arrow = first < editor.selection.active.line ? '↑' : '↓';
    this.preview.hint(editor, this.isInReach() ? 'Tab to accept, Esc to dismiss' : `Tab to line ${first + 1} ${arrow}`);
  }

  /** Whether the cursor is at the edit and both are in view, so that nothing is accepted unseen. */
  isInReach(): boolean {
    if (!this.current) return false;
    const { editor, edit } = this.current;
    const { first, last } = spanOf(edit);
    const { line } = editor.selection.active;
    const isInView = editor.visibleRanges.some(({ start, end }) => start.line <= line && line <= end.line);
    return first <= line && line <= last && isInView;
  }

  jump(): void {
    if (!this.current) return;
    const { editor, edit, change } = this.current;
    const { first, last } = spanOf(edit);
    const target = change.range.start.line < first ? new vscode.Position(first, 0) : change.range.start;
    editor.selection = new vscode.Selection(target, target);
    const withNewLines = new vscode.Range(first, 0, last + edit.added.length, 0);
    editor.revealRange(withNewLines, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
    this.followCursor();
  }

  /** Makes the edit as one undo step, and leaves the cursor at its end. */
  async accept(): Promise<boolean> {
    const { current } = this;
    this.withdraw();
    if (!current || current.version !== current.editor.document.version) return false;
    const { editor, change } = current;
    if (!(await editor.edit((builder) => builder.replace(change.range, change.text)))) return false;
    // Typing that came in meanwhile owns the cursor.
    if (editor.document.version !== current.version + 1) return false;
    const written = change.text.split('\n');
    const { line, character } = change.range.start;
    const column = written.at(-1)!.length + (written.length === 1 ? character : 0);
    const end = new vscode.Position(line + written.length - 1, column);
    editor.selection = new vscode.Selection(end, end);
    editor.revealRange(editor.selection);
    return true;
  }

  withdraw(): void {
    const { current } = this;
    this.current = undefined;
    if (!current || current.ghostAt) return;
    this.preview.erase(current.editor);
    void vscode.commands.executeCommand('setContext', PREVIEW_KEY, false);
  }

  dispose(): void {
    this.withdraw();
    this.provider.dispose();
    this.preview.dispose();
  }
}
