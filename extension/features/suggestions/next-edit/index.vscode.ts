import * as vscode from 'vscode';
import { setting } from '../../../vscode/settings';
import type { NextEdit, SuggestionParts } from '../parts';
import { Watcher } from './watcher.vscode';
import { placeOf } from './wording';

const IS_OFF = { reason: 'It is off. Turn on the setting outrigger.nextEdit.enabled.' };

/** Proposes the edit that follows from the last few. While it is off, no edit is followed or kept. */
export function startNextEdit(parts: SuggestionParts): NextEdit {
  let watcher: Watcher | undefined;
  let triggers = 0;

  function setOn(isOn: boolean): void {
    if (!isOn) watcher?.dispose();
    watcher = isOn ? (watcher ?? new Watcher(parts)) : undefined;
  }

  async function trigger(): Promise<void> {
    const own = ++triggers;
    const prediction = (await watcher?.trigger()) ?? IS_OFF;
    // A later run of the command has taken this one's place.
    if (own !== triggers) return;
    if ('reason' in prediction) {
      parts.log(`No next edit. ${prediction.reason}`);
      return parts.showLog();
    }
    parts.log(`Next edit offered at ${placeOf(prediction.edit)}.`);
    if (vscode.workspace.getConfiguration('editor').get('accessibilitySupport') === 'on') await watcher?.review();
  }

  const subscription = vscode.workspace.onDidChangeConfiguration(() => setOn(setting('nextEdit.enabled')));
  setOn(setting('nextEdit.enabled'));
  return {
    commands: {
      'outrigger.triggerNextEdit': trigger,
      'outrigger.goToOrAcceptNextEdit': () => watcher?.goToOrAccept(),
      'outrigger.reviewNextEdit': () => watcher?.review(),
      'outrigger.dismissNextEdit': () => watcher?.dismiss(),
    },
    hasGhostText: () => watcher?.hasGhostText() ?? false,
    dispose() {
      subscription.dispose();
      setOn(false);
    },
  };
}
