import * as vscode from 'vscode';
import type { Feature } from '../../core/feature';

const WALKTHROUGH = 'outrigger.outrigger#getStarted';

async function openWalkthrough(): Promise<void> {
  // VS Code reads extensions' walkthroughs only at the first use of any, too late for that use: it would open its own.
  // Naming a step that does not exist is a use that changes nothing.
  await vscode.commands.executeCommand('welcome.markStepIncomplete', `${WALKTHROUGH}#none`).then(undefined, () => {});
  await vscode.commands.executeCommand('workbench.action.openWalkthrough', WALKTHROUGH);
}

/** Its steps are in the manifest. VS Code opens it unasked only after an install into a running window. */
export const walkthroughFeature: Feature = { commands: { 'outrigger.getStarted': openWalkthrough } };
