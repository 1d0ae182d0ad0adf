import * as vscode from 'vscode';
import { messageOf } from '../../../shared/errors';
import { withoutLinks } from '../../vscode/notifications';
import { isProblem } from './code-actions.vscode';
import { edit, explain, fix, type Parts, type Place, type Problem } from './requests';

const SEVERITIES = ['error', 'warning', 'note'];

/** A code action passes its location as `target`. Otherwise the editor's selection counts. */
export async function run(
  name: 'edit' | 'explain' | 'fix',
  parts: Parts,
  target: unknown,
  editor: vscode.TextEditor | undefined,
): Promise<void> {
  try {
    const location = target instanceof vscode.Location ? target : selectionIn(editor);
    const document = await vscode.workspace.openTextDocument(location.uri);
    if (name === 'fix') return await fix(parts, placeOf(document, location.range), problemsAt(location));
    if (location.range.isEmpty) throw new Error(`Select the lines to ${name} first.`);
    if (name === 'explain') return await explain(parts, placeOf(document, location.range));
    const { version } = document;
    await edit(parts, placeOf(document, location.range), async (subject) => {
      const instruction = await askInstruction(subject);
      // An agent may have changed the file meanwhile, and the editor has then moved its selection along.
      const hasMoved = document.version !== version && editor?.document === document;
      return instruction ? { instruction, lines: linesOf(hasMoved ? editor.selection : location.range) } : undefined;
    });
  } catch (error) {
    void vscode.window.showWarningMessage(withoutLinks(`Nothing was sent. ${messageOf(error)}`));
  }
}

function selectionIn(editor: vscode.TextEditor | undefined): vscode.Location {
  if (!editor) throw new Error('No file is open in the editor.');
  return new vscode.Location(editor.document.uri, editor.selection);
}

function placeOf({ uri, lineCount }: vscode.TextDocument, range: vscode.Range): Place {
  return { uri: uri.toString(), lines: linesOf(range), lineCount };
}

function linesOf({ start, end }: vscode.Range): Place['lines'] {
  // Selecting whole lines leaves the cursor at the start of the next one.
  return { start: start.line + 1, end: end.character === 0 && end.line > start.line ? end.line : end.line + 1 };
}

/** Those that touch the range, or else those on its lines. */
function problemsAt({ uri, range }: vscode.Location): Problem[] {
  const lines = linesOf(range);
  const onLines = vscode.languages
    .getDiagnostics(uri)
    .filter((each) => isProblem(each) && each.range.start.line < lines.end && each.range.end.line + 1 >= lines.start);
  const touched = onLines.filter((each) => each.range.intersection(range));
  return (touched.length > 0 ? touched : onLines)
    .toSorted((a, b) => a.severity - b.severity || a.range.start.compareTo(b.range.start))
    .map(({ range: { start }, severity, message, source, code }) => ({
      line: start.line + 1,
      column: start.character + 1,
      severity: SEVERITIES[severity] ?? 'note',
      message,
      rule: [source, typeof code === 'object' ? code?.value : code].join(' ').trim(),
    }));
}

function askInstruction(subject: string): Thenable<string | undefined> {
  return vscode.window.showInputBox({
    title: `Edit ${subject}`,
    prompt: 'Say what should change.',
    validateInput: (text) => (text && !text.trim() ? 'Enter an instruction.' : undefined),
  });
}
