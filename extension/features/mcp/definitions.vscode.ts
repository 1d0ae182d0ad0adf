// VS Code asks for these at every start, so this must import nothing that connects, shows or stores.
import * as vscode from 'vscode';
import type { Workspace } from '../../core/workspace/workspace';
import { rawSetting } from '../../vscode/settings';
import type { Address } from './connection/port';
import type { Machine, McpHost } from './host';
import { offeredServers } from './offer';

type Sources = Pick<McpHost, 'workspace' | 'machine' | 'setting'>;

/** `environment` is absent where no process can be started. */
export function sourcesOf(workspace: Workspace, environment?: Machine['environment']): Sources {
  return {
    workspace,
    machine: environment && {
      environment,
      pathOf: (uri) => vscode.Uri.parse(uri).fsPath,
      uriOf: (path) => vscode.Uri.file(path).toString(),
    },
    setting: () => rawSetting('mcpServers'),
  };
}

/** VS Code stores what it lists, so headers and variables go to it only when it starts a server. */
export async function definitionsOf(
  sources: Sources,
  options: { isWhole: boolean },
): Promise<vscode.McpServerDefinition[]> {
  return (await offeredServers(sources, options)).map(({ name, address }) => definitionOf(name, address));
}

function definitionOf(name: string, address: Address): vscode.McpServerDefinition {
  if (address.transport !== 'stdio')
    return new vscode.McpHttpServerDefinition(name, vscode.Uri.parse(address.url), address.headers);
  const definition = new vscode.McpStdioServerDefinition(name, address.command, address.args, address.env);
  if (address.cwd) definition.cwd = vscode.Uri.file(address.cwd);
  return definition;
}
