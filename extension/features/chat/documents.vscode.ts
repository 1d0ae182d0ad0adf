import * as vscode from 'vscode';
import type { Documents } from './reading';

const SCHEME = 'outrigger-text';

export function createDocuments(subscriptions: vscode.Disposable[]): Documents {
  const texts = new Map<string, string>();
  subscriptions.push(
    vscode.workspace.registerTextDocumentContentProvider(SCHEME, {
      provideTextDocumentContent: ({ query }) => texts.get(query) ?? 'Open this text again from its chat.',
    }),
    vscode.workspace.onDidCloseTextDocument(({ uri }) => uri.scheme === SCHEME && texts.delete(uri.query)),
  );

  return {
    async showPlainText(name, text, extension = 'txt') {
      const query = crypto.randomUUID();
      texts.set(query, text);
      await vscode.commands.executeCommand(
        'vscode.open',
        vscode.Uri.from({ scheme: SCHEME, path: `/${name}.${extension}`, query }),
      );
    },

    async showUnsaved(fileName, text) {
      const folder = vscode.workspace.workspaceFolders?.[0]?.uri;
      // A named document saves straight to its path, which must be one on the window's own file system.
      if (!folder || !['file', 'vscode-remote'].includes(folder.scheme)) {
        await vscode.window.showTextDocument(
          await vscode.workspace.openTextDocument({ language: 'markdown', content: text }),
        );
        return;
      }
      const uri = vscode.Uri.joinPath(folder, fileName).with({ scheme: 'untitled' });
      const editor = await vscode.window.showTextDocument(await vscode.workspace.openTextDocument(uri));
      if (!(await editor.edit((edit) => edit.insert(new vscode.Position(0, 0), text)))) {
        throw new Error('The editor did not accept the transcript.');
      }
      await vscode.commands.executeCommand('cursorTop');
    },
  };
}
