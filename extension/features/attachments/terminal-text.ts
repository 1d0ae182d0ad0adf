import type { RecentCommand } from '../../core/machine-facts';
import { readableLine } from '../../core/readable-text';
import { redact } from '../../core/redact';
import { oneLine } from '../../core/text';
import type { Execution, Parts } from './parts';

const COMMANDS = 5;
const LINES = 200;

/** The last commands of the agent's and of the user's, oldest first. Throws when nothing was captured. */
export async function terminalText({ facts, editor }: Parts, chatId: string): Promise<string> {
  const agents = ((await facts.recentCommands?.(chatId)) ?? []).slice(0, COMMANDS).toReversed();
  const users = editor.executions().slice(0, COMMANDS).toReversed();
  const silent = editor
    .silentTerminals()
    .map((name) => `“${name}” has no shell integration, so its output cannot be read.`);
  if (agents.length + users.length === 0) {
    const cause = silent.join(' ') || 'Only commands that ran since this window opened can be read.';
    throw new Error(`No terminal output was captured. ${cause} You can paste the text instead.`);
  }
  const sections = [
    ...agents.map((command) => describe('Run by the agent', command)),
    ...users.map((execution) => describe(`Run by the user in “${execution.terminal}”`, readable(execution))),
    ...(users.length === 0 ? ['[Nothing was captured from the user’s own terminals.]'] : []),
    ...silent.map((note) => `[${note}]`),
  ];
  return sections.join('\n\n');
}

function readable({ command, raw, isCut, ending }: Execution): RecentCommand {
  // The first line of what was cut may begin inside a character, an escape sequence or a credential.
  const lines = raw
    .split('\n')
    .map(readableLine)
    .map((line, at) => (isCut && at === 0 ? '[Earlier output is left out.]' : line));
  const state = !ending ? 'still running' : ending.exitCode === undefined ? 'ended' : `exit code ${ending.exitCode}`;
  return { command, state, output: lines.join('\n') };
}

function describe(who: string, { command, state, output }: RecentCommand): string {
  const lines = redact(output).trimEnd().split('\n');
  const cut = lines.length > LINES ? `[${lines.length - LINES} earlier lines are left out.]\n` : '';
  const shown =
    lines.slice(-LINES).join('\n') ||
    '[No output was captured. There was none, or it came too fast for the editor to report.]';
  return `[${who}: ${state}]\n$ ${oneLine(redact(command), 1000)}\n${cut}${shown}`;
}
