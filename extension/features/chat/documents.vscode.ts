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

  function uriFor(name: string, text: string, extension: string): vscode.Uri {
    const query = crypto.randomUUID();
    texts.set(query, text);
    return vscode.Uri.from({ scheme: SCHEME, path: `/${name}.${extension}`, query });
  }

  return {
    async showPlainText(name, text, extension = 'txt') {
      await vscode.commands.executeCommand('vscode.open', uriFor(name, text, extension));
    },

    async showDiff(title, before, after, extension) {
      const sides = [uriFor('before', before, extension), uriFor('after', after, extension)];
      await vscode.commands.executeCommand('vscode.diff', ...sides, title, { preserveFocus: true });
    },

    async open(uri) {
      await vscode.commands.executeCommand('vscode.open', vscode.Uri.parse(uri));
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
