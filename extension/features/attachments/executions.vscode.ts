import * as vscode from 'vscode';
import type { Execution } from './parts';

const KEPT_COMMANDS = 5;
const KEPT_CHARACTERS = 32_000;

/** Keeps the end of the user's last commands in memory, newest first. VS Code gives output only as it comes. */
export function watchExecutions(kept: Execution[]): vscode.Disposable[] {
  const known = new WeakMap<vscode.TerminalShellExecution, Execution>();

  async function follow({ terminal, execution }: vscode.TerminalShellExecutionStartEvent): Promise<void> {
    const entry: Execution = { terminal: terminal.name, command: execution.commandLine.value, raw: '' };
    if (!entry.command.trim()) return;
    known.set(execution, entry);
    kept.unshift(entry);
    kept.splice(KEPT_COMMANDS);
    for await (const piece of execution.read()) {
      entry.raw += piece;
      if (entry.raw.length > 2 * KEPT_CHARACTERS)
        Object.assign(entry, { raw: entry.raw.slice(-KEPT_CHARACTERS), isCut: true });
    }
  }

  return [
    vscode.window.onDidStartTerminalShellExecution(follow),
    vscode.window.onDidEndTerminalShellExecution(({ execution, exitCode }) => {
      const entry = known.get(execution);
      // The command line is more exact by now.
      if (entry) Object.assign(entry, { command: execution.commandLine.value || entry.command, ending: { exitCode } });
    }),
  ];
}
