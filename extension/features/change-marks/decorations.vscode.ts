import * as vscode from 'vscode';
import { fenceFor } from '../../../shared/literal-text';
import { head } from '../../core/text';
import type { Mark } from './marks';

const HOVER_CHARACTERS = 4000;

const colour = (id: string) => new vscode.ThemeColor(id);

/** Draws marks as the diff editor would: written lines tinted, and a line where some were removed. */
export class Decorations {
  private readonly written = vscode.window.createTextEditorDecorationType({
    isWholeLine: true,
    backgroundColor: colour('diffEditor.insertedLineBackground'),
    // High contrast themes have no such background.
    borderColor: colour('editorGutter.addedBackground'),
    borderStyle: 'solid',
    borderWidth: '0 0 0 2px',
    overviewRulerColor: colour('editorOverviewRuler.addedForeground'),
    overviewRulerLane: vscode.OverviewRulerLane.Left,
  });

  private readonly removed = vscode.window.createTextEditorDecorationType({
    isWholeLine: true,
    borderColor: colour('editorGutter.deletedBackground'),
    borderStyle: 'solid',
    borderWidth: '1px 0 0',
    overviewRulerColor: colour('editorOverviewRuler.deletedForeground'),
    overviewRulerLane: vscode.OverviewRulerLane.Left,
  });

  draw(editor: vscode.TextEditor, marks: Mark[]): void {
    const optionsFor = (mark: Mark) => ({
      range: rangeOf(mark, editor.document),
      hoverMessage: hoverFor(mark, editor.document),
    });
    editor.setDecorations(this.written, marks.filter(({ start, end }) => end > start).map(optionsFor));
    editor.setDecorations(this.removed, marks.filter(({ start, end }) => end === start).map(optionsFor));
  }

  dispose(): void {
    this.written.dispose();
    this.removed.dispose();
  }
}

/** Removed lines stand at the line that followed them. */
export function rangeOf({ start, end }: Mark, document: vscode.TextDocument): vscode.Range {
  const lineAt = (line: number) => document.lineAt(Math.min(line, document.lineCount - 1)).range;
  return lineAt(start).union(lineAt(Math.max(start, end - 1)));
}

function hoverFor({ original }: Mark, { languageId }: vscode.TextDocument): vscode.MarkdownString | undefined {
  if (!original) return undefined;
  const code = original.length > HOVER_CHARACTERS ? `${head(original, HOVER_CHARACTERS)}…` : original.trimEnd();
  const fence = fenceFor(code);
  return new vscode.MarkdownString(`Before Outrigger’s change:\n\n${fence}${languageId}\n${code}\n${fence}`);
}
