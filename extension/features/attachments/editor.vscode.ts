import * as vscode from 'vscode';
import type { Diagnostic, Editor } from './parts';

export function editorWith(given: Pick<Editor, 'activePlace' | 'executions' | 'showText'>): Editor {
  return {
    ...given,
    ownUri(text) {
      const uri = vscode.Uri.parse(text).with({ fragment: '' });
      // The window calls the remote's files remote. A host that runs there calls them files.
      const isOnRemote = vscode.workspace.workspaceFolders?.some((folder) => folder.uri.scheme === 'file');
      return (uri.scheme === 'vscode-remote' && isOnRemote ? vscode.Uri.file(uri.path) : uri).toString();
    },
    async symbols(query) {
      const found = await vscode.commands.executeCommand<vscode.SymbolInformation[] | undefined>(
        'vscode.executeWorkspaceSymbolProvider',
        query,
      );
      return (found ?? []).map(({ name, location: { uri, range } }) => ({
        symbol: name,
        uri: uri.toString(),
        lines: { start: range.start.line + 1, end: range.end.line + 1 },
      }));
    },
    tabs: () =>
      vscode.window.tabGroups.all
        .flatMap((group) => group.tabs)
        .flatMap(({ input }) => (input instanceof vscode.TabInputText ? [input.uri.toString()] : [])),
    diagnostics: () =>
      new Map(vscode.languages.getDiagnostics().map(([uri, found]) => [uri.toString(), found.flatMap(diagnosticOf)])),
    silentTerminals: () =>
      vscode.window.terminals.filter(({ shellIntegration }) => !shellIntegration).map(({ name }) => name),
    async reveal({ kind, uri, lines }) {
      const selection = lines && new vscode.Range(lines.start - 1, 0, lines.end, 0);
      if (kind === 'folder') await vscode.commands.executeCommand('revealInExplorer', vscode.Uri.parse(uri));
      else await vscode.window.showTextDocument(vscode.Uri.parse(uri), { selection });
    },
  };
}

function diagnosticOf({ range, severity, message }: vscode.Diagnostic): Diagnostic[] {
  const { Error, Warning } = vscode.DiagnosticSeverity;
  if (severity !== Error && severity !== Warning) return [];
  return [{ line: range.start.line + 1, severity: severity === Error ? 'error' : 'warning', message }];
}
