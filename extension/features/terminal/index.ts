import type { SlashCommandInfo } from '../../../shared/chats';
import type { Feature } from '../../core/feature';
import type { Views } from '../../core/views';

export const CONTEXT_KEY: string = 'commands';

export const TERMINAL_COMMAND: SlashCommandInfo = {
  name: 'terminal',
  description: 'Run a command, and let the agent see its output',
  argumentHint: 'COMMAND',
};

export function terminalCommands(views: Views): Feature['commands'] {
  return {
    'outrigger.manageAllowedCommands': () => views.active().reveal('view/open-dialog', { name: 'allowed-commands' }),
  };
}

/** On a host without processes. */
export function noTerminalFeature(views: Views): Feature {
  const refuse = (): never => {
    throw new Error('This host has no commands. They need VS Code on a desktop, or connected to a remote.');
  };
  const text = 'This editor runs in a browser, so you cannot run commands. Say so when a task needs one.';
  return {
    contextSources: [async () => [{ key: CONTEXT_KEY, text }]],
    healthChecks: async () => [
      {
        section: 'Local features',
        name: 'Sandbox',
        run: () => ({ state: 'inapplicable', summary: 'This host runs no commands.' }),
      },
    ],
    slashCommands: [{ ...TERMINAL_COMMAND, run: refuse }],
    handlers: { 'terminal/rules': refuse, 'terminal/run-outside': refuse },
    commands: terminalCommands(views),
  };
}
