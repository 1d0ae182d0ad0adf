import * as vscode from 'vscode';
import { sleep, unlessAborted } from '../../../core/abort';
import type { MessageInput, SourceControl } from './source-control';

const SCHEME = 'vscode-scm';
const FOCUS_INPUT = 'workbench.scm.action.focusNextInput';
const ACCEPT = 'scm.acceptInput';
const INPUT_PATH = /^\/?(.+)\/scm\d+\/input$/;
const MOST_DRAWING_MS = 30_000;
const POLL_MS = 50;
const MOST_POLLS = 100;

/** No API reaches another extension's Source Control, but the workbench keeps each input as a text document. */
export const sourceControl: SourceControl = {
  async missingCommands() {
    const known = await vscode.commands.getCommands();
    return [FOCUS_INPUT, ACCEPT].filter((command) => !known.includes(command));
  },
  inputs: () => vscode.workspace.textDocuments.flatMap((document) => inputOf(document) ?? []),
  async focusInput(signal) {
    // The command returns before the view has drawn the input, and gives the focus only to one that is drawn.
    for (let round = 0; round < 2; round++) {
      await vscode.commands.executeCommand(FOCUS_INPUT);
      await untilDrawn(signal);
    }
  },
  accept: async () => void (await vscode.commands.executeCommand(ACCEPT)),
  async waitFor(isDone, signal) {
    for (let polls = 0; polls < MOST_POLLS && !isDone(); polls++) await sleep(POLL_MS, signal);
  },
};

/** No event tells of it, but an editor that shows a document asks each new provider for its links. */
async function untilDrawn(signal: AbortSignal): Promise<void> {
  let registration: vscode.Disposable | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  const asked = new Promise<void>((resolve, reject) => {
    const provideDocumentLinks = () => void resolve();
    registration = vscode.languages.registerDocumentLinkProvider({ scheme: SCHEME }, { provideDocumentLinks });
    const giveUp = () => reject(new Error('Source Control does not show its message input. Nothing was committed.'));
    timer = setTimeout(giveUp, MOST_DRAWING_MS);
  });
  await unlessAborted(asked, signal).finally(() => {
    clearTimeout(timer);
    registration?.dispose();
  });
}

function inputOf(document: vscode.TextDocument): MessageInput | undefined {
  const { scheme, path, query } = document.uri;
  const provider = scheme === SCHEME && INPUT_PATH.exec(path)?.[1];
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
