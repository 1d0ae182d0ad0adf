import * as vscode from 'vscode';

export function documentAt(uri: string): vscode.TextDocument | undefined {
  return vscode.workspace.textDocuments.find((document) => !document.isClosed && document.uri.toString() === uri);
}

export function hasUnsavedChanges(uri: string): boolean {
  const customEditors = vscode.window.tabGroups.all
    .flatMap(({ tabs }) => tabs)
    .flatMap(({ input, isDirty }) => (input instanceof vscode.TabInputCustom ? { uri: input.uri, isDirty } : []));
  return [...vscode.workspace.textDocuments, ...vscode.workspace.notebookDocuments, ...customEditors].some(
    (open) => open.isDirty && open.uri.toString() === uri,
  );
}

export function watchEditor(listener: (uri: string, isDone: boolean) => void): vscode.Disposable {
  const { workspace } = vscode;
  const tell = (isDone: boolean, uris: readonly vscode.Uri[]) =>
    uris.forEach((uri) => listener(uri.toString(), isDone));
  const bothEnds = ({ files }: vscode.FileRenameEvent) => files.flatMap(({ oldUri, newUri }) => [oldUri, newUri]);
  return vscode.Disposable.from(
    workspace.onWillSaveTextDocument(({ document }) => tell(false, [document.uri])),
    workspace.onDidSaveTextDocument(({ uri }) => tell(true, [uri])),
    workspace.onWillSaveNotebookDocument(({ notebook }) => tell(false, [notebook.uri])),
    workspace.onDidSaveNotebookDocument(({ uri }) => tell(true, [uri])),
    workspace.onWillCreateFiles(({ files }) => tell(false, files)),
    workspace.onDidCreateFiles(({ files }) => tell(true, files)),
    workspace.onWillDeleteFiles(({ files }) => tell(false, files)),
    workspace.onDidDeleteFiles(({ files }) => tell(true, files)),
    workspace.onWillRenameFiles((event) => tell(false, bothEnds(event))),
    workspace.onDidRenameFiles((event) => tell(true, bothEnds(event))),
  );
}
