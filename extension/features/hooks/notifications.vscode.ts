import * as vscode from 'vscode';
import { withoutLinks } from '../../vscode/notifications';
import type { Parts } from '.';

const MANAGE = 'Manage Lifecycle Hooks';

/** Not rows of the chat, since a row after a plan or an error would take away its Proceed or Retry. */
export const hookNotifications: Pick<Parts, 'inform' | 'warn'> = {
  inform: (message) => void vscode.window.showInformationMessage(withoutLinks(message)),
  warn: (message) =>
    void vscode.window
      .showWarningMessage(withoutLinks(message), MANAGE)
      .then((choice) => choice && vscode.commands.executeCommand('outrigger.manageHooks')),
};
