import * as vscode from 'vscode';
import { setting } from '../../vscode/settings';
import { Asker } from './asker';
import { clearDocument, isLanguageOn } from './clearance';
import { CompletionProvider } from './completion/provider.vscode';
import type { SuggestionHost } from './host';
import { showMenu, toggle } from './menu.vscode';
import { startNextEdit } from './next-edit/index.vscode';
import { cellAt } from './notebooks.vscode';
import type { NextEdit, SuggestionParts } from './parts';
import { statusOf } from './status';

/** Puts completion and next edit together, and keeps their status bar item true. */
export class Suggestions {
  private readonly asker: Asker;
  private readonly completions: CompletionProvider;
  private readonly nextEdit: NextEdit;
  private readonly subscriptions: vscode.Disposable;

  constructor(
    private readonly host: SuggestionHost,
    private readonly item: vscode.StatusBarItem,
    secrets: vscode.SecretStorage,
  ) {
    const models = host.loadQuietModels();
    const log = (line: string) => host.log.info(line);
    const showStatus = () => this.showStatus();
    const asker = new Asker({
      resolve: async (maxTokens) => (await models).resolve(setting('completion.profile') || undefined, maxTokens),
      log,
      onProblemChanged: showStatus,
    });
    const parts: SuggestionParts = {
      clear(document) {
        const uri = cellAt(vscode.Uri.parse(document.uri))?.notebook.uri.toString() ?? document.uri;
        return clearDocument(host.workspace, setting('completion.languages'), { ...document, uri });
      },
      ask: (...request) => asker.question(...request),
      isCompleting: () => this.completions.isCompleting(),
      log,
      showLog: () => host.log.show(true),
    };
    this.asker = asker;
    this.completions = new CompletionProvider({ asker, clear: parts.clear, log }, () => this.nextEdit.hasGhostText());
    this.nextEdit = startNextEdit(parts);
    this.subscriptions = vscode.Disposable.from(
      this.completions,
      this.nextEdit,
      vscode.workspace.onDidChangeConfiguration((event) => event.affectsConfiguration('outrigger') && this.restart()),
      secrets.onDidChange(() => asker.resume()),
      vscode.workspace.onDidGrantWorkspaceTrust(showStatus),
      vscode.window.onDidChangeActiveTextEditor(showStatus),
      // A change of language opens the document anew.
      vscode.workspace.onDidOpenTextDocument(showStatus),
    );
    this.restart();
  }

  run(command: string): unknown {
    if (command === 'outrigger.toggleInlineCompletions') return toggle('completion.enabled');
    if (command === 'outrigger.configureSuggestions') return showMenu(this.host, this.asker);
    return this.nextEdit.commands[command]?.();
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private restart(): void {
    this.completions.restart();
    this.asker.resume();
    this.showStatus();
  }

  private showStatus(): void {
    const language = vscode.window.activeTextEditor?.document.languageId;
    const { text, tooltip } = statusOf({
      completes: setting('completion.enabled'),
      proposesEdits: setting('nextEdit.enabled'),
      isTrusted: this.host.workspace.isTrusted(),
      languageOff: language && !isLanguageOn(setting('completion.languages'), language) ? language : undefined,
      problem: this.asker.problem,
    });
    Object.assign(this.item, { text, tooltip, accessibilityInformation: { label: tooltip } });
  }
}
