import * as vscode from 'vscode';
import { messageOf } from '../../../../shared/errors';
import { locate } from '../../../core/workspace/paths';
import type { Workspace } from '../../../core/workspace/workspace';
import { withoutLinks } from '../../../vscode/notifications';
import { PacedOutput } from '../../../vscode/paced-output';
import type { Artifact } from '../interpreter';
import { propose, type Proposal } from '../lending/proposal';
import { LIMITS } from '../limits';
import type { PythonOperations } from '../operations';
import { assertTrusted } from '../operations/operation';
import { endedWorker } from '../operations/report';
import type { PreparedRun } from '../operations/run';
import { RunLog } from './run-log';

const OWNER = 'editor';
const IS_RUNNING = 'outrigger.pythonFileRuns';
const RUN = 'Run';
const ADD_FILE = 'Add Input File…';
const TERMS = 'It can open no other file of the workspace. Those that you add are copied below /inputs.';

/** The Run button. One file runs at a time. */
export class FileRunner {
  private channel?: vscode.OutputChannel;
  private output?: PacedOutput;
  private running?: AbortController;

  constructor(
    private readonly operations: PythonOperations,
    private readonly workspace: Workspace,
  ) {}

  /** Returns the artifacts that the run left. The editor's title gives its URI, and the Command Palette none. */
  async run(target: unknown): Promise<Artifact[]> {
    assertTrusted(this.workspace, 'Running Python');
    if (this.running) throw new Error('A Python file is still running. Run Outrigger: Stop Python File first.');
    const document =
      target instanceof vscode.Uri
        ? await vscode.workspace.openTextDocument(target)
        : vscode.window.activeTextEditor?.document;
    if (!document || !isPython(document)) throw new Error('Open a Python file to run it.');

    const { signal } = (this.running = new AbortController());
    try {
      const approved = await this.approve(document);
      return approved ? await this.stream(approved, signal) : [];
    } finally {
      this.running = undefined;
      await vscode.commands.executeCommand('setContext', IS_RUNNING, false);
    }
  }

  stop(): void {
    this.running?.abort();
  }

  dispose(): void {
    this.output?.dispose();
    this.channel?.dispose();
  }

  private async approve(document: vscode.TextDocument): Promise<PreparedRun | undefined> {
    const files: string[] = [];
    for (;;) {
      const proposal = await this.prepare(document, files);
      const detail = [...proposal.cautions, ...proposal.details, TERMS].join('\n');
      const question = withoutLinks(`${proposal.title}?`);
      const choice = await vscode.window.showInformationMessage(question, { modal: true, detail }, RUN, ADD_FILE);
      if (choice !== ADD_FILE) return choice && proposal;
      const picked = await vscode.window.showOpenDialog({
        title: 'Add Input File',
        openLabel: 'Add',
        canSelectMany: true,
      });
      files.push(...(picked ?? []).map(String));
    }
  }

  /** The user is watching and can stop it, so it gets the longest time. */
  private async prepare(document: vscode.TextDocument, files: string[]): Promise<Proposal<PreparedRun>> {
    const { runFile, runCode } = this.operations;
    const settings = { files, timeoutSeconds: LIMITS.maxTimeoutSeconds };
    const path = document.uri.toString();
    if (!document.isUntitled && locate(this.workspace, path)) return propose(runFile, { path, ...settings }, OWNER);
    const proposal = await propose(runCode, { code: document.getText(), ...settings }, OWNER);
    return { ...proposal, title: `Run ${document.uri.path.split('/').at(-1)}` };
  }

  private async stream({ title, run }: PreparedRun, signal: AbortSignal): Promise<Artifact[]> {
    const channel = (this.channel ??= vscode.window.createOutputChannel('Outrigger Python'));
    const output = (this.output ??= new PacedOutput(channel));
    const log = new RunLog((text) => output.append(text));
    output.replace(`[${title}]\n`);
    channel.show(true);
    await vscode.commands.executeCommand('setContext', IS_RUNNING, true);
    try {
      const result = await run({ signal, onEvent: (event) => log.hear(event) });
      log.end(result);
      return endedWorker(result) ? [] : result.artifacts;
    } catch (error) {
      log.note(signal.aborted ? 'Stopped before it started' : messageOf(error));
      if (signal.aborted) return [];
      throw error;
    }
  }
}

/** A window without the built-in Python extension knows no such language. */
function isPython({ languageId, uri }: vscode.TextDocument): boolean {
  return languageId === 'python' || uri.path.endsWith('.py');
}
