import type { Environment } from '../../../shared/chats';
import { groupsOf } from '../../core/agent/finding-tools';
import { refusalByMode } from '../../core/agent/mode';
import { offeredTools } from '../../core/agent/offered-tools';
import { isInScope, type Permissions } from '../../core/agent/permission';
import { forModel, limitsIfKnown } from '../../core/agent/prompt-size';
import type { Chats } from '../../core/chat/chats';
import type { LogState } from '../../core/log/log-state';
import { oneLine } from '../../core/text';
import type { Tool } from '../../core/tool';
import { rankTools } from './ranking';

export interface ListParts {
  chats: Chats;
  permissions: Permissions;
  /** Every feature's. */
  tools(): Promise<Tool[]>;
  environment(): Pick<Environment, 'toolsUnavailable'>;
  showText(name: string, text: string): Promise<void>;
}

const UNAVAILABLE = { 'no-folder': 'No folder is open', untrusted: 'The workspace is not trusted' };
const OFFERED = 'In every request';
const FINDABLE = 'Found when needed';

/** Opens the list that `/tools [all] [query]` asks for. */
export async function showTools(parts: ListParts, chatId: string, text: string): Promise<void> {
  const query = text.trim().replace(/^all(\s+|$)/i, '');
  const showsAll = query !== text.trim();
  const { state } = await parts.chats.logOf(chatId);
  const all = await parts.tools();
  const capabilities = await parts.chats.capabilities();
  const limits = limitsIfKnown(capabilities.limitsOf, state.selection);
  const toolbox = forModel({ ...capabilities, tools: all }, state.selection, limits);
  const offered = new Set(offeredTools(state, toolbox));
  const groups = new Map([...groupsOf(toolbox)].flatMap(([name, tools]) => tools.map((tool) => [tool, name] as const)));

  const sections = new Map<string, Tool[]>([OFFERED, FINDABLE].map((title) => [title, []]));
  let hidden = 0;
  for (const tool of query ? rankTools(all, query) : all) {
    const obstacle =
      (await obstacleTo(tool, parts, chatId, state)) ??
      (!toolbox.tools.includes(tool) && 'Only for local and small models');
    const title = obstacle ? `Not available: ${obstacle}` : offered.has(tool) ? OFFERED : FINDABLE;
    if (obstacle && !showsAll) hidden++;
    else sections.set(title, [...(sections.get(title) ?? []), tool]);
  }

  const blocks = [...sections]
    .filter(([, tools]) => tools.length > 0)
    .map(([title, tools]) => section(title, tools, groups));
  const heading = query ? `The agent’s tools that match "${oneLine(query, 80)}"` : 'The agent’s tools in this chat';
  const rest = hidden > 0 ? [`Not available here: ${hidden}. Send /tools all to see why.`] : [];
  await parts.showText('Tools', `${[heading, ...(blocks.length > 0 ? blocks : ['None.']), ...rest].join('\n\n')}\n`);
}

async function obstacleTo(tool: Tool, parts: ListParts, chatId: string, state: LogState): Promise<string | undefined> {
  const { toolsUnavailable } = parts.environment();
  if (toolsUnavailable) return UNAVAILABLE[toolsUnavailable];
  if (!isInScope(tool, state.selection.scope)) return 'Outside this chat’s scope';
  if ((await parts.permissions.standingOf(tool, chatId)).rule === 'deny') return 'Always denied';
  // A command may turn out to only read, so a mode does not rule it out.
  return tool.effect === 'write' ? refusalByMode(state, tool.effect)?.summary : undefined;
}

function section(title: string, tools: Tool[], groups: Map<Tool, string>): string {
  const entries = tools.map((tool) => {
    const { name, description, specialty: group = groups.get(tool) } = tool;
    const lines = oneLine(description, 300).replace(/(.{60,}?) /g, '$1\n    ');
    return `  ${oneLine(name, 200)}${group ? ` (group: ${group})` : ''}\n    ${lines}`;
  });
  return [`${title} (${tools.length})`, ...entries].join('\n');
}
