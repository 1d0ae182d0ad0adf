import type { Chats } from '../../../core/chat/chats';
import type { Feature } from '../../../core/feature';
import type { Views } from '../../../core/views';
import type { CommandHost } from '../command-host';
import type { Processes } from './processes.node';

export interface Dependencies {
  host: CommandHost;
  chats: Pick<Chats, 'get' | 'listen'>;
  views: Pick<Views, 'all' | 'active'>;
  /** Kept to exactly the ports on which a background process accepts connections. */
  servedPorts: Set<number>;
  showText(name: string, text: string): Promise<void>;
}

/** Background processes, and the Terminal drawer. A `CommandHost` that has this `listCommand` shows in the drawer. */
export function processesFeature(parts: Dependencies): Feature & Pick<CommandHost, 'listCommand'> {
  let loading: Promise<Processes> | undefined;
  const load = () => (loading ??= import('./processes.node').then(({ Processes }) => new Processes(parts)));

  return {
    listCommand: async (command) => (await load()).list.add(command),
    tools: async () => (await import('./tools.node')).processTools(parts.host, await load()),
    contextSources: [async (query) => (await load()).notes(query)],
    facts: {
      recentCommands: async (chatId) => (await loading)?.list.recent(chatId) ?? [],
      gitStatus: async (folder) => (await import('../git/status.node')).gitStatus(parts.host.edits.workspace, folder),
    },
    handlers: {
      'processes/list': async ({ chatId }) => (await loading)?.list.listing(chatId) ?? [],
      'processes/output': async (wanted) => (await load()).list.find(wanted).deltaFrom(wanted.from),
      'processes/stop': async (wanted) => (await load()).list.find(wanted).stop(),
      'processes/open-output': async (wanted) =>
        parts.showText(`Output ${wanted.serial}`, (await load()).list.find(wanted).keptText()),
    },
    commands: {
      'outrigger.showTerminal': () => parts.views.active().reveal('view/open-dialog', { name: 'terminal' }),
    },
  };
}
