import * as vscode from 'vscode';
import type { Chats } from '../../core/chat/chats';
import type { Edits } from '../../core/edits/edits';
import type { Feature } from '../../core/feature';
import type { Storage } from '../../core/log/storage';
import { isObject } from '../../core/json';
import { setting } from '../../vscode/settings';
import { rangeOf } from './decorations.vscode';
import { EditorMarks, type Target } from './editor-marks.vscode';
import { MarkedFiles } from './marked-files';

interface Parts {
  edits: Edits;
  storage: Storage;
  chats: Chats;
  logError(error: unknown): void;
}

/** The agent's applied changes, marked in the editor until the user keeps or undoes them. */
export function marksFeature({ edits, storage, chats, logError }: Parts): Feature {
  const isOn = () => setting('editor.markChanges');
  const files = new MarkedFiles(edits, storage, async (chatId) => (await chats.logOf(chatId)).state.rowCount);
  const shown = new EditorMarks(files, isOn, logError);
  edits.listeners.add((record) => void (isOn() && files.note(record).catch(logError)));

  async function inActiveEditor(): Promise<{ editor: vscode.TextEditor; targets: Target[] }> {
    const editor = vscode.window.activeTextEditor;
    const targets = editor ? await shown.targetsIn(editor.document) : [];
    if (!editor || targets.length === 0) throw new Error('The active editor has no marked change.');
    return { editor, targets };
  }

  /** A lens passes its own. From the palette or a key, it is the one at the cursor. */
  async function targetOf(given: unknown): Promise<Target> {
    if (isTarget(given)) return given;
    const { editor, targets } = await inActiveEditor();
    const target = targets.find(({ mark }) => rangeOf(mark, editor.document).contains(editor.selection.active));
    if (!target) throw new Error('The cursor is not in a marked change. Run Go to Next Change first.');
    return target;
  }

  async function goToNext(): Promise<void> {
    const { editor, targets } = await inActiveEditor();
    const ranges = targets.map(({ mark }) => rangeOf(mark, editor.document));
    const { start } = ranges.find((range) => range.start.line > editor.selection.active.line) ?? ranges[0]!;
    editor.selection = new vscode.Selection(start, start);
    editor.revealRange(editor.selection, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
  }

  return {
    commands: {
      'outrigger.keepChange': (given) => targetOf(given).then(({ uri, marked, mark }) => files.keep(uri, marked, mark)),
      'outrigger.undoChange': (given) => targetOf(given).then(({ uri, marked, mark }) => files.undo(uri, marked, mark)),
      'outrigger.keepChangesInFile': async (given) =>
        files.keepAll(isTarget(given) ? given.uri : (await inActiveEditor()).targets[0]!.uri),
      'outrigger.keepAllChanges': () => files.keepAll(),
      'outrigger.goToNextChange': goToNext,
    },
    disposables: [shown],
  };
}

function isTarget(value: unknown): value is Target {
  return isObject(value) && typeof value.uri === 'string' && isObject(value.marked) && isObject(value.mark);
}
