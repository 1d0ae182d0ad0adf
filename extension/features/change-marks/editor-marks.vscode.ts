import * as vscode from 'vscode';
import { splitLines } from '../../core/workspace/lines';
import { Decorations, rangeOf } from './decorations.vscode';
import type { FileMarks, MarkedFiles } from './marked-files';
import type { Mark } from './marks';

const TYPING_PAUSE_MS = 150;

/** A mark as the user saw it. */
export interface Target {
  uri: string;
  marked: FileMarks;
  mark: Mark;
}

/** Shows the marks in text editors, each under its Keep and Undo. */
export class EditorMarks implements vscode.CodeLensProvider {
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChangeCodeLenses: vscode.Event<void> = this.changed.event;
  private readonly decorations = new Decorations();
  private readonly subscriptions: vscode.Disposable;
  private timer?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly files: MarkedFiles,
    private readonly isOn: () => boolean,
    private readonly logError: (error: unknown) => void,
  ) {
    const refreshAll = () => {
      this.changed.fire();
      this.redraw();
    };
    files.onChange = refreshAll;
    this.subscriptions = vscode.Disposable.from(
      this.changed,
      this.decorations,
      vscode.languages.registerCodeLensProvider({ pattern: '**' }, this),
      vscode.window.onDidChangeVisibleTextEditors(() => this.redraw()),
      vscode.window.onDidChangeActiveTextEditor(() => this.redraw()),
      vscode.workspace.onDidChangeTextDocument(() => this.redraw(TYPING_PAUSE_MS)),
      vscode.workspace.onDidCloseTextDocument(({ uri }) => files.release(uri.toString())),
      vscode.workspace.onDidChangeConfiguration((event) => event.affectsConfiguration('outrigger') && refreshAll()),
    );
    this.redraw();
  }

  async targetsIn(document: vscode.TextDocument): Promise<Target[]> {
    const uri = document.uri.toString();
    const marked = this.isOn() ? await this.files.marksOf(uri) : undefined;
    if (!marked) return [];
    const { followMarks } = await import('./marks');
    return followMarks(marked, document.getText()).map((mark) => ({ uri, marked, mark }));
  }

  async provideCodeLenses(document: vscode.TextDocument): Promise<vscode.CodeLens[]> {
    const targets = await this.targetsIn(document);
    return targets.flatMap((target, position) => {
      const { start, end, original } = target.mark;
      const counts = `+${end - start} −${splitLines(original).length}`;
      const actions = [
        { title: 'Keep', command: 'outrigger.keepChange', tooltip: 'Keep this change by Outrigger' },
        { title: `Undo (${counts})`, command: 'outrigger.undoChange', tooltip: 'Put these lines back as they were' },
        ...(position === 0 && targets.length > 1
          ? [{ title: `Keep all ${targets.length}`, command: 'outrigger.keepChangesInFile' }]
          : []),
      ];
      return actions.map(
        (action) => new vscode.CodeLens(rangeOf(target.mark, document), { ...action, arguments: [target] }),
      );
    });
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.subscriptions.dispose();
  }

  private redraw(delay = 0): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.draw().catch(this.logError), delay);
  }

  private async draw(): Promise<void> {
    for (const editor of vscode.window.visibleTextEditors) {
      const targets = await this.targetsIn(editor.document);
      this.decorations.draw(
        editor,
        targets.map(({ mark }) => mark),
      );
    }
  }
}
