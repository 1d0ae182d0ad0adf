import * as vscode from 'vscode';
import { setting } from '../../vscode/settings';
import type { Asker } from './asker';
import { isLanguageOn } from './clearance';
import type { SuggestionHost } from './host';

interface Action extends vscode.QuickPickItem {
  run(): unknown;
}

export function toggle(name: 'completion.enabled' | 'nextEdit.enabled'): Thenable<void> {
  return save(name, !setting(name));
}

/** What the status bar item opens. */
export async function showMenu(host: SuggestionHost, asker: Asker): Promise<void> {
  const language = vscode.window.activeTextEditor?.document.languageId;
  const actions: Action[] = [
    ...(asker.problem ? [{ label: 'Resume now', detail: asker.problem, run: () => asker.resume() }] : []),
    { label: `${verbFor(setting('completion.enabled'))} completions`, run: () => toggle('completion.enabled') },
    { label: `${verbFor(setting('nextEdit.enabled'))} next edits`, run: () => toggle('nextEdit.enabled') },
    ...(language ? [languageSwitch(language)] : []),
    { label: 'Choose the model…', run: () => chooseModel(host) },
    { label: 'Show the log', run: () => host.log.show(true) },
  ];
  await (await vscode.window.showQuickPick(actions, { title: 'Outrigger’s suggestions' }))?.run();
}

function languageSwitch(language: string): Action {
  const switches = setting('completion.languages');
  const isOn = isLanguageOn(switches, language);
  return {
    label: `${isOn ? 'Leave out' : 'Include'} ${language} files`,
    run: () => save('completion.languages', { ...switches, [language]: !isOn }),
  };
}

async function chooseModel({ models }: SuggestionHost): Promise<void> {
  const list = async () => {
    await models.discover();
    const { choices } = await models.catalog();
    const usable = choices.filter(({ problem }) => !problem);
    return [
      { label: 'The default profile', id: undefined },
      ...usable.map(({ id, label, server }) => ({ id, label, description: server })),
    ];
  };
  const title = 'The model that gets the text around your cursor';
  const chosen = await vscode.window.showQuickPick(list(), { title, matchOnDescription: true });
  if (chosen) await save('completion.profile', chosen.id);
}

function verbFor(isOn: boolean): string {
  return isOn ? 'Turn off' : 'Turn on';
}

function save(name: string, value: unknown): Thenable<void> {
  return vscode.workspace.getConfiguration('outrigger').update(name, value, vscode.ConfigurationTarget.Global);
}
