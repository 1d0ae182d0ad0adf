import type { CommandCardData } from '../../../shared/commands';
import { runOwnCall } from '../../core/agent/calls';
import { refusalByMode } from '../../core/agent/mode';
import type { Turn } from '../../core/agent/turn';
import type { ChatLog } from '../../core/log/chat-log';
import type { Edits } from '../../core/edits/edits';
import type { Tool } from '../../core/tool';
import type { Check, Machine } from './check';
import { gatherEvidence, type Evidence } from './evidence';
import { readHistory, type CommandRun, type History } from './history';

const REASON = 'To check this turn’s edits.';
const COPY_TITLE = 'Run the check without the edits';
const COPY_REASON = 'In a copy of the folder as it was before this turn, to see whether it failed then.';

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
  run(check: Check): Promise<CommandRun> {
    return this.call(this.commandTool!, check.command, check, REASON);
  }

  /** The same, for a `command` that runs the check in a copy. */
  runInCopy(check: Check, command: string): Promise<CommandRun> {
    const tool = this.commandTool!;
    const prepare: Tool['prepare'] = async (input, context) => {
      const call = await tool.prepare(input, context);
      // The copy's path says nothing as a title, and no later command would match a rule for it.
      const data = { ...(call.card!.data as CommandCardData), rulePrefixes: undefined };
      return { ...call, title: COPY_TITLE, card: { ...call.card!, data } };
    };
    return this.call({ ...tool, prepare }, command, check, COPY_REASON);
  }

  private async call(tool: Tool, command: string, { folder }: Check, reason: string): Promise<CommandRun> {
    const input = { command, cwd: folder.path, reason, timeoutSeconds: this.parts.timeoutSeconds };
    const { row } = await runOwnCall(this.turn, tool, input, { automatic: true });
    const { runs } = await readHistory(this.parts.log, this.edits.journal);
    const run = runs.find((each) => each.row === row)!;
    this.isDenied ||= run.outcome === 'denied';
    return run;
  }
}
