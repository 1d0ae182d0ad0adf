import * as vscode from 'vscode';
import { sleep } from '../../../core/abort';
import type { MessageInput, SourceControl } from './source-control';

const OPEN_VIEW = 'workbench.scm.focus';
const FOCUS_INPUT = 'workbench.scm.action.focusNextInput';
const ACCEPT = 'scm.acceptInput';
const INPUT_PATH = /^\/?(.+)\/scm\d+\/input$/;
/** Both commands return before the view has drawn the input, and nothing tells when it has. */
const DRAWING_MS = 400;
const POLL_MS = 50;
const MOST_POLLS = 100;

/** No API reaches another extension's Source Control, but the workbench keeps each input as a text document. */
export const sourceControl: SourceControl = {
  async missingCommands() {
    const known = await vscode.commands.getCommands();
    return [OPEN_VIEW, FOCUS_INPUT, ACCEPT].filter((command) => !known.includes(command));
  },
  inputs: () => vscode.workspace.textDocuments.flatMap((document) => inputOf(document) ?? []),
  async focusInput(signal) {
    for (const command of [OPEN_VIEW, FOCUS_INPUT]) {
      await vscode.commands.executeCommand(command);
      await sleep(DRAWING_MS, signal);
    }
  },
  accept: async () => void (await vscode.commands.executeCommand(ACCEPT)),
  async waitFor(isDone, signal) {
    for (let polls = 0; polls < MOST_POLLS && !isDone(); polls++) await sleep(POLL_MS, signal);
  },
};

function inputOf(document: vscode.TextDocument): MessageInput | undefined {
  const { scheme, path, query } = document.uri;
  const provider = scheme === 'vscode-scm' && INPUT_PATH.exec(path)?.[1];
  if (!provider) return undefined;
  return {
    provider,
    rootUri: new URLSearchParams(query).get('rootUri') ?? undefined,
    text: () => document.getText(),
    async setText(text) {
      // An edit carries the document's version, so it cannot land on what the user types meanwhile.
      const edit = new vscode.WorkspaceEdit();
      edit.replace(document.uri, new vscode.Range(0, 0, document.lineCount, 0), text);
      return vscode.workspace.applyEdit(edit);
    },
  };
}
