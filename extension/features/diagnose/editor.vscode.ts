import * as vscode from 'vscode';
import type { Storage } from '../../core/log/storage';
import { Diagnoses, type Parts } from './diagnoses';
import type { Editor } from './editor';

export interface Host {
  hostName: string;
  storageAt(root: vscode.Uri): Storage;
}

export function diagnosesIn(context: vscode.ExtensionContext, host: Host, parts: Parts): Diagnoses {
  return new Diagnoses(parts, () => editorNow(context, host));
}

function editorNow(context: vscode.ExtensionContext, host: Host): Editor {
  const { appName, remoteName, uiKind } = vscode.env;
  const machine = 'WorkerGlobalScope' in globalThis ? undefined : globalThis.process;
  const http = vscode.workspace.getConfiguration('http');
  const place = [
    machine && `${machine.platform} ${machine.arch}`,
    // In a browser the remote's name is the server's own host name.
    machine && remoteName && 'remote',
  ].filter(Boolean);
  const window = uiKind === vscode.UIKind.Web ? 'in a browser' : 'on a desktop';
  return {
    description: `${host.hostName} host${place.length > 0 ? ` (${place.join(', ')})` : ''}. Outrigger ${context.extension.packageJSON.version} in ${appName} ${vscode.version}, ${window}.`,
    environment: machine?.env,
    hasFolder: Boolean(vscode.workspace.workspaceFolders?.length),
    isTrusted: vscode.workspace.isTrusted,
    network: {
      proxy: http.get('proxy'),
      proxySupport: http.get('proxySupport'),
      fetchAdditionalSupport: http.get('fetchAdditionalSupport'),
      systemCertificates: http.get('systemCertificates'),
    },
    storages: {
      workspace: host.storageAt(context.storageUri ?? context.globalStorageUri),
      global: host.storageAt(context.globalStorageUri),
    },
    secrets: context.secrets,
    readFile: (path) => vscode.workspace.fs.readFile(vscode.Uri.file(path)),
    runCommand: (id, ...args) => vscode.commands.executeCommand(id, ...args),
  };
}
