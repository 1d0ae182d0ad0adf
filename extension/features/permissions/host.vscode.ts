import * as vscode from 'vscode';
import type { PermissionHost } from './host';

export function createPermissionHost(showJson: PermissionHost['showJson']): PermissionHost {
  return {
    showJson,
    async pickFile() {
      const defaultUri = vscode.workspace.workspaceFolders?.[0]?.uri;
      const picked = await vscode.window.showOpenDialog({ title: 'Limit the chat to one file', defaultUri });
      return picked?.[0]?.toString();
    },
    inform: (message) => void vscode.window.showInformationMessage(message),
    async warn(message) {
      const manage = await vscode.window.showWarningMessage(message, 'Manage Tool Permissions');
      if (manage) await vscode.commands.executeCommand('outrigger.managePermissions');
    },
  };
}
