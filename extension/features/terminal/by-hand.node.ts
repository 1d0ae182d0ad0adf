import { isInScope } from '../../core/agent/permission';
import type { Chat } from '../../core/chat/chat';
import type { PreparedCall } from '../../core/tool';
import type { CommandHost } from './command-host';
import { runTool, type RunInput } from './run-tool.node';
import { commandIn } from './waiting-command.node';

/** Proposes a command of the user's own. The model gets its result with the next message. */
export async function runByHand(host: CommandHost, chat: Chat, input: RunInput): Promise<void> {
  const tool = runTool(host);
  if (!input.command.trim()) throw new Error('Add a command, as in /terminal npm test.');
  if (!host.edits.workspace.isTrusted()) throw new Error('Commands need a trusted workspace.');
  if (!isInScope(tool, chat.log.state.selection.scope)) throw new Error('A chat about one file runs no commands.');
  // The model sees no call, so the result says what ran.
  const naming = (call: PreparedCall): PreparedCall => ({
    ...call,
    amend: async (...edit) => naming((await call.amend?.(...edit)) ?? call),
    async run(context) {
      const output = await call.run(context);
      return {
        ...output,
        content: `Command${input.cwd ? ` in ${input.cwd}` : ''}: ${input.command}\n${output.content}`,
      };
    },
  });
  await chat.callByHand({ ...tool, prepare: async (_, context) => naming(await tool.prepare(input, context)) }, input);
}

export async function runOutside(host: CommandHost, chat: Chat, row: number, stopsTurn: boolean): Promise<void> {
  const { command, cwd, reason, timeoutSeconds, blocked } = await commandIn(chat, row);
  if (!blocked) throw new Error('The sandbox did not block this command.');
  if (host.sandboxSetting() === 'required') {
    throw new Error('Your setting outrigger.terminal.sandbox lets no command run outside the sandbox.');
  }
  if (stopsTurn) {
    chat.stop();
    await chat.settled();
  }
  await runByHand(host, chat, { command, cwd, reason, timeoutSeconds, outsideSandbox: true });
}
