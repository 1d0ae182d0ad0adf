import * as vscode from 'vscode';
import type { Feature } from '../../../core/feature';

const NO_TERMINAL = 'Outrigger has no terminal here, because it runs in the browser. Use the desktop or a remote.';

/** For a host that cannot start a process. */
export const noProcessesFeature: Feature = {
  handlers: { 'processes/list': () => [] },
  commands: { 'outrigger.showTerminal': () => void vscode.window.showInformationMessage(NO_TERMINAL) },
};
