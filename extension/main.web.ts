import { type ExtensionContext, Uri, workspace } from 'vscode';
import type { OutriggerExports } from '../api/outrigger';
import { activateWith } from './activate.vscode';
import type { Feature } from './core/feature';
import { noBrowserFeature } from './features/browser';
import { noRemoteFeature } from './features/remote-gpu';
import { noTerminalFeature } from './features/terminal';
import { noProcessesFeature } from './features/terminal/background/absent.vscode';
import { webStorage } from './vscode/web-storage';
import { createWorkspace } from './vscode/workspace';
import type { Adapters } from './wiring/adapters';
import type { Services } from './wiring/services.vscode';

// There is no `deactivate`: this host's file system is gone by the time it would run.
export function activate(context: ExtensionContext): OutriggerExports {
  const adapters: Adapters = {
    hostName: 'Web Worker',
    workspace: createWorkspace(context),
    async loadPythonWorker() {
      const { browserWorker } = await import('./features/python/runtime/browser-worker');
      return browserWorker(async (name) =>
        workspace.fs.readFile(Uri.joinPath(context.extensionUri, 'dist/python', name)),
      );
    },
    storageAt: webStorage,
  };
  return activateWith(context, adapters, absentFeatures).exports;
}

/** Each says that this host cannot run it. */
function absentFeatures({ views }: Services): Feature[] {
  return [noTerminalFeature(views), noProcessesFeature, noBrowserFeature, noRemoteFeature];
}
