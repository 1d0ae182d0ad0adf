import * as vscode from 'vscode';
import type { Feature } from '../../core/feature';
import { setting } from '../../vscode/settings';
import type { SuggestionHost } from './host';
import type { Suggestions } from './suggestions.vscode';

/** Completion and next edit. Nothing more of them is loaded until one is turned on, or a command is run. */
export function suggestionsFeature({ extension, secrets }: vscode.ExtensionContext, host: SuggestionHost): Feature {
  const item = vscode.window.createStatusBarItem('outrigger.suggestions', vscode.StatusBarAlignment.Right);
  item.name = 'Outrigger Suggestions';
  item.text = '$(sparkle) Off';
  item.tooltip = 'Outrigger’s suggestions are off.';
  item.accessibilityInformation = { label: item.tooltip };
  item.command = 'outrigger.configureSuggestions';
  item.show();

  let loading: Promise<Suggestions> | undefined;
  const load = () =>
    (loading ??= import('./suggestions.vscode').then((own) => new own.Suggestions(host, item, secrets)));
  const loadIfOn = () => (setting('completion.enabled') || setting('nextEdit.enabled')) && load();
  void loadIfOn();
  const declared: { command: string }[] = extension.packageJSON.contributes.commands;
  const ids = declared.map(({ command }) => command).filter((id) => /Completions|Suggestions|nextEdit/i.test(id));
  return {
    commands: Object.fromEntries(ids.map((id) => [id, async () => (await load()).run(id)])),
    disposables: [
      item,
      vscode.workspace.onDidChangeConfiguration(loadIfOn),
      { dispose: async () => (await loading)?.dispose() },
    ],
  };
}
