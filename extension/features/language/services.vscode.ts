import * as vscode from 'vscode';
import type { LanguageServices, Place, Problem } from './services';
import { canCheckScript, checkScript } from './typescript.vscode';

const COMMANDS = { definition: 'vscode.executeDefinitionProvider', references: 'vscode.executeReferenceProvider' };

export function createLanguageServices(disposables: vscode.Disposable[]): LanguageServices {
  const reportTimes = new Map<string, number>();
  disposables.push(
    vscode.languages.onDidChangeDiagnostics(({ uris }) => {
      for (const uri of uris) reportTimes.set(uri.toString(), performance.now());
    }),
  );
  return {
    reported: () =>
      new Map(vscode.languages.getDiagnostics().map(([uri, found]) => [uri.toString(), found.flatMap(problemOf)])),
    reportedAt: (uri) => reportTimes.get(uri),
    load: async (uri) => void (await vscode.workspace.openTextDocument(vscode.Uri.parse(uri))),
    canCheck: (uri) => canCheckScript(vscode.Uri.parse(uri)),
    check: (uri) => checkScript(vscode.Uri.parse(uri)),
    async find(relation, { uri, line }, offset) {
      const found = await vscode.commands.executeCommand<(vscode.Location | vscode.LocationLink)[] | undefined>(
        COMMANDS[relation],
        vscode.Uri.parse(uri),
        new vscode.Position(line - 1, offset),
      );
      return (found ?? []).map(placeOf);
    },
  };
}

function problemOf({ range, severity, message, source }: vscode.Diagnostic): Problem[] {
  const { Error, Warning } = vscode.DiagnosticSeverity;
  if (severity !== Error && severity !== Warning) return [];
  return [{ line: range.start.line + 1, severity: severity === Error ? 'error' : 'warning', message, source }];
}

function placeOf(found: vscode.Location | vscode.LocationLink): Place {
  const [uri, range] =
    'targetUri' in found
      ? [found.targetUri, found.targetSelectionRange ?? found.targetRange]
      : [found.uri, found.range];
  return { uri: uri.toString(), line: range.start.line + 1 };
}
