import { readFile } from 'node:fs/promises';
import { env, type ExtensionContext } from 'vscode';
import type { OutriggerExports } from '../api/outrigger';
import { activateWith } from './activate.vscode';
import type { Feature } from './core/feature';
import { browserFeature } from './features/browser/index.node';
import { machineTools } from './features/permissions/machine-tools.node';
import { remoteFeature } from './features/remote-gpu/index.node';
import { processesFeature } from './features/terminal/background/index.node';
import { terminalFeature } from './features/terminal/index.node';
import { webFeature } from './features/web-pages/index.node';
import { verificationFeature } from './features/verification/index.node';
import { diskStorage } from './node/disk-storage';
import { localFiles } from './node/local-files';
import { setTransport } from './providers/http/transport';
import { setting } from './vscode/settings';
import { createWorkspace } from './vscode/workspace';
import type { Adapters } from './wiring/adapters';
import type { Services } from './wiring/services.vscode';

let close: (() => Promise<void>) | undefined;

export function activate(context: ExtensionContext): OutriggerExports {
  setTransport(async (url, init) => (await import('./node/patient-fetch')).patientFetch(url, init));
  const activated = activateWith(context, nodeAdapters(context), nodeFeatures);
  close = activated.close;
  return activated.exports;
}

export async function deactivate(): Promise<void> {
  await close?.();
}

export function nodeAdapters(context: ExtensionContext): Adapters {
  const workspace = createWorkspace(context, localFiles);
  return {
    hostName: 'Node',
    workspace,
    machineTools: machineTools(workspace),
    async loadSieve() {
      const { findRipgrep, ripgrepSieve } = await import('./features/workspace/ripgrep.node');
      return ripgrepSieve(findRipgrep(env.appRoot));
    },
    listenOnLoopback: async (path) =>
      (await import('./features/account/loopback-callback.node')).listenOnLoopback(path),
    mcpProcesses: {
      environment: process.env,
      loadOpenStdio: async () => (await import('./features/mcp/connection/stdio.node')).openStdio,
    },
    openGit: async (uri, signal) =>
      (await import('./features/terminal/git/inert-git.node')).inertGitIn(workspace, uri, signal),
    async loadPythonWorker() {
      const { processWorker } = await import('./features/python/runtime/process-worker.node');
      return processWorker((name) => readFile(context.asAbsolutePath(`dist/python/${name}`)));
    },
    storageAt: (root) => diskStorage(root.fsPath),
  };
}

export function nodeFeatures(services: Services): Feature[] {
  const { context, workspace, edits, storage, chats, views, models } = services;
  const servedPorts = new Set<number>();
  const host = { edits, storage, sandboxSetting: () => setting('terminal.sandbox') };
  const processes = processesFeature({ ...services, host, servedPorts });
  return [
    terminalFeature({ ...host, listCommand: processes.listCommand }, chats, views),
    processes,
    verificationFeature({
      ...services,
      isOn: () => setting('verification.enabled'),
      timeoutSeconds: () => setting('verification.timeoutSeconds'),
    }),
    browserFeature(chats, { workspace, servedPorts, executablePath: () => setting('browser.executablePath') }),
    remoteFeature(context, { views, setTunnelled: (servers) => models.setTunnelled(servers) }),
    webFeature(context.asAbsolutePath('dist/node/html-worker.js')),
  ];
}
