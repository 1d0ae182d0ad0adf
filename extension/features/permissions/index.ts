import type { RuleList } from '../../../shared/contract/permissions';
import { messageOf } from '../../../shared/errors';
import type { Chats } from '../../core/chat/chats';
import type { Feature } from '../../core/feature';
import type { Tool } from '../../core/tool';
import type { Views } from '../../core/views';
import type { Workspace } from '../../core/workspace/workspace';
import type { PermissionHost } from './host';
import { idOf, type SavedPermissions } from './saved-permissions';
import { describeScope } from './scope-context';

interface Parts {
  permissions: SavedPermissions;
  chats: Chats;
  views: Views;
  workspace: Workspace;
  host: PermissionHost;
  /** Every feature's. */
  tools(): Tool[] | Promise<Tool[]>;
  /** Absent on a host that has no machine. */
  machineTools?: Tool[];
}

/** The approval mode, the rules for tools, and how far a chat reaches. */
export function permissionsFeature(parts: Parts): Feature {
  const { permissions, chats, views, workspace, host, tools, machineTools } = parts;
  const hasMachine = machineTools !== undefined;
  const toolNamed = async (name: string) => (await tools()).find((tool) => tool.name === name);

  permissions.onChange = ({ problem }) => {
    for (const view of views.all()) view.notify('permissions/changed', {});
    if (problem) host.warn(`${problem.message} Every tool call asks for now.`);
  };
  chats.listen({
    deleted: (chatId) =>
      void permissions
        .forgetChat(chatId)
        .catch((error: unknown) => host.warn(`The deleted chat’s rules are still listed. ${messageOf(error)}`)),
  });

  async function listRules(): Promise<RuleList> {
    const rules = await permissions.rules();
    const summaries = rules.some(({ chatId }) => chatId) ? await chats.list() : [];
    return {
      tools: (await tools()).map((tool) => ({ ...idOf(tool), isRead: tool.effect === 'read' })),
      rules: rules.map((rule) => ({ ...rule, chatTitle: summaries.find(({ id }) => id === rule.chatId)?.title })),
    };
  }

  async function toggleMode(): Promise<void> {
    const wasAuto = (await permissions.state()).mode === 'auto';
    await permissions.setMode(wasAuto ? 'ask' : 'auto');
    host.inform(
      wasAuto ? 'Outrigger now asks first in this workspace.' : 'Outrigger is now on Auto in this workspace.',
    );
  }

  return {
    tools: machineTools,
    contextSources: [async (query) => describeScope(query)],
    handlers: {
      'permissions/state': async () => ({ ...(await permissions.state()), hasMachine }),
      'permissions/set-mode': ({ mode }) => permissions.setMode(mode),
      'permissions/rules': listRules,
      'permissions/set-rule': ({ action, ...target }) => permissions.setRule(target, action),
      'permissions/reset': () => permissions.reset(),
      'permissions/standing': async ({ chatId, tool: name }) => {
        const { problem } = await permissions.state();
        const tool = await toolNamed(name);
        return { problem, rule: tool && (await permissions.standingOf(tool, chatId)).rule };
      },
      'permissions/set-scope': async ({ chatId, scope }) =>
        (await import('./choose-scope')).chooseScope({ chats, workspace, host, hasMachine }, chatId, scope),
      'permissions/review': async ({ chatId, row }) => {
        const { describeCall } = await import('./full-context');
        await host.showJson(`Tool call ${row + 1}`, await describeCall(await chats.logOf(chatId), row, toolNamed));
      },
    },
    slashCommands: [
      {
        name: 'permissions',
        description: 'Manage what tools may do without asking',
        run: ({ view }) => view.notify('view/open-dialog', { name: 'permissions' }),
      },
    ],
    commands: {
      'outrigger.managePermissions': () => views.active().reveal('view/open-dialog', { name: 'permissions' }),
      'outrigger.toggleApprovalMode': toggleMode,
    },
  };
}
