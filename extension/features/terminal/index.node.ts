import type { Chats } from '../../core/chat/chats';
import type { Feature } from '../../core/feature';
import type { Views } from '../../core/views';
import type { CommandHost } from './command-host';
import { CONTEXT_KEY, TERMINAL_COMMAND, terminalCommands } from './index';

const byHand = () => import('./by-hand.node');
const waiting = () => import('./waiting-command.node');
const rules = () => import('./rules/manage-rules');

/** Commands, on a host that can run them. */
export function terminalFeature(host: CommandHost, chats: Chats, views: Views): Feature {
  const { workspace } = host.edits;
  return {
    tools: async () => [
      (await import('./run-tool.node')).runTool(host),
      ...(await import('./packages/tools.node')).packageTools(host),
    ],
    contextSources: [
      async ({ scope }) =>
        workspace.isTrusted() && workspace.folders().length > 0 && scope?.kind !== 'file'
          ? [
              {
                key: CONTEXT_KEY,
                explains: 'terminal/',
                text: (await import('./shell-context.node')).describeShell(host.sandboxSetting() !== 'off'),
              },
            ]
          : [],
    ],
    healthChecks: async () => (await import('./sandbox/health.node')).sandboxChecks(host),
    slashCommands: [
      {
        ...TERMINAL_COMMAND,
        run: async ({ chatId, text }) => (await byHand()).runByHand(host, await chats.get(chatId), { command: text }),
      },
    ],
    handlers: {
      'terminal/edit': async ({ chatId, row, command }) =>
        (await waiting()).editCommand(await chats.get(chatId), row, command),
      'terminal/allow': async ({ chatId, row, match }) =>
        (await waiting()).allowCommand(host, await chats.get(chatId), row, match),
      'terminal/run-outside': async ({ chatId, row, stopsTurn }) =>
        (await byHand()).runOutside(host, await chats.get(chatId), row, stopsTurn),
      'terminal/rules': async () => (await rules()).listRules(host),
      'terminal/remove-rule': async (rule) => (await rules()).removeRule(host, rule),
      'terminal/reset-rules': async () => (await rules()).resetRules(host),
    },
    commands: terminalCommands(views),
  };
}
