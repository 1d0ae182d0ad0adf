import * as vscode from 'vscode';
import { messageOf } from '../../shared/errors';
import { withoutLinks } from './notifications';

/** VS Code shows a command's error in a notification. */
export function registerCommand(id: string, run: (...args: unknown[]) => unknown): vscode.Disposable {
  return vscode.commands.registerCommand(id, async (...args: unknown[]) => {
    try {
      return await run(...args);
    } catch (error) {
      throw new Error(withoutLinks(messageOf(error)), { cause: error });
    }
  });
}
