import * as vscode from 'vscode';
import * as z from 'zod';
import type { Problem } from './services';

// The built-in TypeScript service reports only on files in tabs, and is silent while they are sound. So it is asked.

const REQUEST = 'typescript.tsserverRequest';

const answer = z.object({
  body: z.array(z.object({ start: z.object({ line: z.int() }), text: z.string(), category: z.string() })),
});

export async function canCheckScript(uri: vscode.Uri): Promise<boolean> {
  const letter = /\.[cm]?([jt])sx?$/.exec(uri.path)?.[1];
  if (!letter) return false;
  const languageId = letter === 't' ? 'typescript' : 'javascript';
  const settings = vscode.workspace.getConfiguration(undefined, { uri, languageId });
  const isOff = [`${languageId}.validate.enable`, 'js/ts.validate.enabled'].some((key) => settings.get(key) === false);
  // The command is there once its extension runs.
  return !isOff && (await vscode.commands.getCommands(true)).includes(REQUEST);
}

export async function checkScript(file: vscode.Uri): Promise<Problem[] | undefined> {
  const problems: Problem[] = [];
  for (const request of ['syntacticDiagnosticsSync', 'semanticDiagnosticsSync']) {
    const { data } = answer.safeParse(await vscode.commands.executeCommand(REQUEST, request, { file }));
    if (!data) return undefined;
    for (const { start, text, category: severity } of data.body) {
      if (severity === 'error' || severity === 'warning') {
        problems.push({ line: start.line, severity, message: text, source: 'ts' });
      }
    }
  }
  return problems;
}
