import * as vscode from 'vscode';
import { withFixedSpaces, wordChangesOf, type WordChange } from './layout';
import { spanOf, type LineEdit } from './line-edit';

const colour = (id: string) => new vscode.ThemeColor(id);

const INSERTED = 'var(--vscode-diffEditor-insertedTextBackground, transparent)';
/** High contrast themes have no backgrounds for a diff, and these borders in their place. */
const OUTLINE = { border: '1px solid', borderColor: colour('diffEditor.insertedTextBorder') };

/** Draws an edit over the text without changing it. */
export class Preview {
  private readonly types = {
    lines: vscode.window.createTextEditorDecorationType({
      isWholeLine: true,
      borderColor: colour('focusBorder'),
      borderStyle: 'solid',
      borderWidth: '0 0 0 2px',
      overviewRulerColor: colour('focusBorder'),
      overviewRulerLane: vscode.OverviewRulerLane.Center,
    }),
    removed: vscode.window.createTextEditorDecorationType({
      backgroundColor: colour('diffEditor.removedTextBackground'),
      border: '1px dashed',
      borderColor: colour('diffEditor.removedTextBorder'),
      textDecoration: 'line-through',
    }),
    added: vscode.window.createTextEditorDecorationType({ after: { color: colour('editor.foreground') } }),
    hint: vscode.window.createTextEditorDecorationType({
      after: {
        color: colour('badge.foreground'),
        backgroundColor: colour('badge.background'),
        border: '1px solid',
        borderColor: colour('contrastBorder'),
        margin: '0 0 0 2ch',
        textDecoration: 'none; border-radius: 3px; padding: 0 1ch; font-size: 0.85em',
      },
    }),
  };

  draw(editor: vscode.TextEditor, edit: LineEdit): void {
    const { document } = editor;
    const { first, last } = spanOf(edit);
    const tabSize = Number(editor.options.tabSize);
    const words = wordChangesOf(edit);
    // Nothing can be drawn above the first line, so it is shown as moving down.
    const moved = edit.line === 0 && edit.removed.length === 0 ? [document.lineAt(0).text] : [];
    const removed =
      words?.map(rangeOf) ?? [...edit.removed, ...moved].map((_, row) => pastIndentation(document.lineAt(first + row)));
    const added = words
      ? words.filter(({ text }) => text).map((change) => besideWord(change, tabSize))
      : belowLine(document.lineAt(last).range.end, [...edit.added, ...moved], tabSize);
    editor.setDecorations(this.types.lines, [new vscode.Range(first, 0, last, 0)]);
    editor.setDecorations(
      this.types.removed,
      removed.filter(({ isEmpty }) => !isEmpty),
    );
    editor.setDecorations(this.types.added, added);
  }

  /** Says at the end of the cursor's line what the keys will do. */
  hint(editor: vscode.TextEditor, contentText: string): void {
    const { end } = editor.document.lineAt(editor.selection.active).range;
    const renderOptions = { after: { contentText } };
    editor.setDecorations(this.types.hint, [{ range: new vscode.Range(end, end), renderOptions }]);
  }

  erase(editor: vscode.TextEditor): void {
    for (const type of Object.values(this.types)) editor.setDecorations(type, []);
  }

  dispose(): void {
    for (const type of Object.values(this.types)) type.dispose();
  }
}

export function rangeOf({ line, start, end }: WordChange): vscode.Range {
  return new vscode.Range(line, start, line, end);
}

function pastIndentation({ range, firstNonWhitespaceCharacterIndex }: vscode.TextLine): vscode.Range {
  return range.with(range.start.translate(0, firstNonWhitespaceCharacterIndex));
}

function besideWord({ line, end, text }: WordChange, tabSize: number): vscode.DecorationOptions {
  const backgroundColor = colour('diffEditor.insertedTextBackground');
  return {
    range: new vscode.Range(line, end, line, end),
    renderOptions: { after: { contentText: withFixedSpaces(text, tabSize), backgroundColor, ...OUTLINE } },
  };
}

/** No stable API opens a gap between lines, so new ones float below, placed by the CSS that `textDecoration` takes. */
function belowLine(end: vscode.Position, lines: string[], tabSize: number): vscode.DecorationOptions[] {
  const rows = lines.map((text) => withFixedSpaces(text, tabSize));
  const width = Math.max(...rows.map(({ length }) => length)) + 2;
  return rows.map((text, row) => {
    const edges = `${row === 0 ? 1 : 0}px 1px ${row === rows.length - 1 ? 1 : 0}px`;
    const style = [
      'none; position: absolute; left: 0; z-index: 1; pointer-events: none; box-sizing: border-box',
      `top: ${(row + 1) * 100}%; height: 100%; min-width: max(${width}ch, 100vw); text-indent: -1px`,
      `background: linear-gradient(${INSERTED}, ${INSERTED}), var(--vscode-editor-background)`,
      `border: solid var(--vscode-editorGutter-addedBackground); border-width: ${edges}`,
      `box-shadow: ${row === rows.length - 1 ? '0 4px 6px var(--vscode-widget-shadow)' : 'none'}`,
    ];
    const after = { contentText: text || '\u00A0', textDecoration: style.join('; ') };
    return { range: new vscode.Range(end, end), renderOptions: { after } };
  });
}
