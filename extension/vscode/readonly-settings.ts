import * as vscode from 'vscode';

/** The editor enforces these settings only in its own editors: `workspace.fs` neither reports nor obeys them. */
export function isMarkedReadonly(uri: string): boolean {
  const file = vscode.Uri.parse(uri);
  const settings = vscode.workspace.getConfiguration('files', file);
  const lists = (name: string) =>
    Object.entries(settings.get<object>(name) ?? {}).some(([glob, isOn]) => isOn === true && matches(glob, file));
  return lists('readonlyInclude') && !lists('readonlyExclude');
}

/** A document selector is the API's one way to the editor's own reading of a glob. It looks only at the URI. */
function matches(glob: string, uri: vscode.Uri): boolean {
  const folder = vscode.workspace.getWorkspaceFolder(uri);
  const isAbsolute = /^([/\\]|[a-z]:)/i.test(glob);
  // `fsPath` has its drive in lower case.
  const pattern =
    folder && !isAbsolute
      ? new vscode.RelativePattern(folder, glob)
      : glob.replace(/^[A-Z]:/, (drive) => drive.toLowerCase());
  return vscode.languages.match({ pattern }, { uri } as vscode.TextDocument) > 0;
}
