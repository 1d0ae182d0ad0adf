import type { CommandCardData } from '../../../shared/commands';
import { oneLine } from '../../core/text';
import type { PreparedCall, ToolContext } from '../../core/tool';
import type { WorkspacePath } from '../../core/workspace/paths';
import { confirmPath } from '../../core/workspace/resolve-path';
import { commandFolder } from './command-folder.node';
import type { CommandHost } from './command-host';
import type { Started, Wishes } from './confinement.node';
import { planCommand } from './plan-command.node';

export interface CommandRequest extends Wishes {
  command: string;
  /** As the model spells it. */
  cwd?: string;
  reason?: string;
}

/** A command that has passed every check, and may run once it is allowed. */
export interface ReadyCommand {
  /** With the command as it now stands, which the user may have edited. */
  card: CommandCardData;
  folder: WorkspacePath;
  /** Call it in `run`, and give its `launch` to `supervise`. */
  start(): Promise<Started>;
}

/** What one tool does with a command. Its card is the command's, unless it gives another. */
export type CommandUse = (ready: ReadyCommand) => Pick<PreparedCall, 'title' | 'card' | 'deadlineMs' | 'run'>;

const MAX_COMMAND_CHARACTERS = 16_000;
const REASON_CHARACTERS = 300;

/** The one way from a command to a call: its folder, sandbox, rules and cautions, its card, and editing it. */
export function prepareCommand(
  host: CommandHost,
  request: CommandRequest,
  context: ToolContext,
  makeCall: CommandUse,
): Promise<PreparedCall> {
  async function prepare(text: string, context: ToolContext): Promise<PreparedCall> {
    const { workspace } = host.edits;
    const command = checked(text);
    const isEdited = command !== request.command.trim();
    const folder = await commandFolder(workspace, context, request.cwd);
    const { launch, confine, isAllowedByRule, ...terms } = await planCommand(
      host,
      { ...request, command },
      folder,
      context,
    );
    const reason = request.reason && oneLine(request.reason, REASON_CHARACTERS);
    const card: CommandCardData = { command, cwd: folder.path, reason, ...(isEdited && { isEdited }), ...terms };
    const call = makeCall({
      card,
      folder,
      async start() {
        await confirmPath(workspace, folder);
        return confine(launch);
      },
    });
    return {
      card: { kind: 'command', data: card },
      ...call,
      isAllowedByRule,
      onlyReads: card.onlyReads,
      amend: (_, edited, context) => prepare(edited, context),
      async run(context, review) {
        const output = await call.run(context, review);
        return isEdited
          ? { ...output, content: `The user changed the command to: ${command}\n${output.content}` }
          : output;
      },
    };
  }

  return prepare(request.command, context);
}

function checked(text: string): string {
  const command = text.trim();
  if (!command) throw new Error('The command is empty.');
  if (command.length > MAX_COMMAND_CHARACTERS) {
    throw new Error(`A command may have ${MAX_COMMAND_CHARACTERS} characters. Write a script to a file, and run that.`);
  }
  return command;
}
