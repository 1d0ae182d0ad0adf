import * as vscode from 'vscode';
import type { Feature } from '../../core/feature';

/** Its steps are in the manifest. VS Code opens it unasked only after an install into a running window. */
export const walkthroughFeature: Feature = {
  commands: {
    'outrigger.getStarted': () =>
      vscode.commands.executeCommand('workbench.action.openWalkthrough', 'outrigger.outrigger#getStarted'),
  },
};
