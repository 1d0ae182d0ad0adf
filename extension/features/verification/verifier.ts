import { runOwnCall } from '../../core/agent/calls';
import { refusalByMode } from '../../core/agent/mode';
import type { Turn } from '../../core/agent/turn';
import type { ChatLog } from '../../core/log/chat-log';
import type { Edits } from '../../core/edits/edits';
import type { Tool } from '../../core/tool';
import type { WorkspacePath } from '../../core/workspace/paths';
import type { Machine } from './check';
import { gatherEvidence, type Evidence } from './evidence';
import { readHistory, type CommandRun, type History } from './history';

export interface Parts {
  turn: Turn;
  log: ChatLog;
  edits: Edits;
  machine: Machine;
  timeoutSeconds: number;
}

/** Runs checks for one answer of the model's, until something forbids the next. */
export class Verifier {
  readonly turn: Turn;
  readonly edits: Edits;
  readonly machine: Machine;
  private isDenied = false;

  constructor(
    private readonly parts: Parts,
    /** Absent when the chat's scope leaves it out. */
    private readonly commandTool: Tool | undefined,
  ) {
    ({ turn: this.turn, edits: this.edits, machine: this.machine } = parts);
  }

  async evidence(): Promise<Evidence> {
    const history = await readHistory(this.parts.log, this.edits.journal);
    const evidence = await gatherEvidence(this.edits.workspace, history, this.machine);
    // The user who has denied the model a check is not asked for it again.
    this.isDenied ||= evidence.checks.some(({ runs }) => runs.at(-1)?.outcome === 'denied');
    return evidence;
  }

  /** Why nothing more may be run. */
  hindrance({ runs }: History): string | undefined {
    if (this.turn.signal.aborted) return 'you stopped the turn';
    if (!this.commandTool) return 'this chat is limited to one file';
    if (refusalByMode(this.turn.log.state, 'execute')) return 'the chat’s mode allows no commands';
    const isDenied = this.isDenied || runs.some(({ automatic, outcome }) => automatic && outcome === 'denied');
    return isDenied ? 'a check was denied' : undefined;
  }

  /** Through the gate, as any command. Call it only when there is no hindrance. */
  async run(command: string, { path: cwd }: WorkspacePath, reason: string): Promise<CommandRun> {
    const input = { command, cwd, reason, timeoutSeconds: this.parts.timeoutSeconds };
    const { row } = await runOwnCall(this.turn, this.commandTool!, input, { automatic: true });
    const { runs } = await readHistory(this.parts.log, this.edits.journal);
    const run = runs.find((each) => each.row === row)!;
    this.isDenied ||= run.outcome === 'denied';
    return run;
  }
}
