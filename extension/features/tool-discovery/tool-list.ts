import type { Environment } from '../../../shared/chats';
import { groupsOf } from '../../core/agent/finding-tools';
import { refusalByMode } from '../../core/agent/mode';
import { offeredTools } from '../../core/agent/offered-tools';
import { isInScope, type Permissions } from '../../core/agent/permission';
import { forModel, limitsIfKnown } from '../../core/agent/prompt-size';
import type { Chats } from '../../core/chat/chats';
import type { OutsideTools } from '../../core/feature';
import type { LogState } from '../../core/log/log-state';
import { rankByWords } from '../../core/search/rank-by-words';
import { oneLine } from '../../core/text';
import { isOutside, type Tool } from '../../core/tool';
import { switchedOffBy, type ToolSwitches } from '../../core/tool-switches';
import { rankTools } from './ranking';

export interface ListParts {
  chats: Chats;
  permissions: Permissions;
  /** Every feature's. */
  tools(): Promise<Tool[]>;
  outside: Required<OutsideTools>;
  switches: ToolSwitches;
  environment(): Pick<Environment, 'toolsUnavailable'>;
  showText(name: string, text: string): Promise<void>;
}

type Listed = Pick<Tool, 'name' | 'description' | 'specialty' | 'source'>;

const UNAVAILABLE = { 'no-folder': 'No folder is open', untrusted: 'The workspace is not trusted' };
const OFFERED = 'In every request';
const FINDABLE = 'Found when needed';

/** Opens the list that `/tools [all] [query]` asks for. */
export async function showTools(parts: ListParts, chatId: string, text: string): Promise<void> {
  const query = text.trim().replace(/^all(\s+|$)/i, '');
  const showsAll = query !== text.trim();
  // Looking again may start another program.
  if (!parts.environment().toolsUnavailable) await parts.outside.refresh();
  const { state } = await parts.chats.logOf(chatId);
  const all = await parts.tools();
  const capabilities = await parts.chats.capabilities();
  const limits = limitsIfKnown(capabilities.limitsOf, state.selection);
  const toolbox = forModel(capabilities, state.selection, limits);
  const offered = new Set(offeredTools(state, toolbox).map(({ name }) => name));
  const groups = new Map([...groupsOf(toolbox)].flatMap(([group, tools]) => tools.map(({ name }) => [name, group])));

  const sections = new Map<string, Listed[]>([OFFERED, FINDABLE].map((title) => [title, []]));
  let hidden = 0;
  function add(tool: Listed, obstacle: string | undefined): void {
    const title = obstacle ? `Not available: ${obstacle}` : offered.has(tool.name) ? OFFERED : FINDABLE;
    if (obstacle && !showsAll) hidden++;
    else sections.set(title, [...(sections.get(title) ?? []), tool]);
  }
  const matching = query ? rankTools(all, query) : all;
  const obstacles = await Promise.all(matching.map((tool) => obstacleTo(tool, parts, chatId, state)));
  for (const [index, tool] of matching.entries()) add(tool, obstacles[index]);
  const withheld = await parts.outside.hidden();
  for (const tool of query ? rankByWords(withheld, query, (each) => each) : withheld) {
    add(tool, oneLine(tool.reason, 300));
  }

  const blocks = [...sections]
    .filter(([, tools]) => tools.length > 0)
    .map(([title, tools]) => section(title, tools, groups));
  const heading = query ? `The agent’s tools that match "${oneLine(query, 80)}"` : 'The agent’s tools in this chat';
  const rest = hidden > 0 ? [`Not available here: ${hidden}. Send /tools all to see why.`] : [];
  await parts.showText('Tools', `${[heading, ...(blocks.length > 0 ? blocks : ['None.']), ...rest].join('\n\n')}\n`);
}

/** Why neither the model nor the user can call it in this chat. */
export function barrierTo(tool: Tool, parts: ListParts, { selection }: LogState): string | undefined {
  const { toolsUnavailable } = parts.environment();
  if (toolsUnavailable) return UNAVAILABLE[toolsUnavailable];
  const entry = switchedOffBy(parts.switches.disabled(), tool.name);
  if (entry) return `Switched off by "${oneLine(entry, 200)}" in outrigger.disabledTools`;
  return isInScope(tool, selection.scope) ? undefined : 'Outside this chat’s scope';
}

async function obstacleTo(tool: Tool, parts: ListParts, chatId: string, state: LogState): Promise<string | undefined> {
  const barrier = barrierTo(tool, parts, state);
  if (barrier) return barrier;
  // As for a read, so that hundreds of tools share one look at the saved rules.
  if ((await parts.permissions.standingOf({ ...tool, effect: 'read' }, chatId)).rule === 'deny') return 'Always denied';
  // A command may turn out to only read, so a mode does not rule it out.
  const mayChange = tool.effect === 'write' || isOutside(tool);
  return mayChange ? refusalByMode(state, tool.effect)?.summary : undefined;
}

function section(title: string, tools: Listed[], groups: Map<string, string>): string {
  const entries = tools.map(({ name, description, source, specialty: group = groups.get(name) }) => {
    const lines = wrapped(oneLine(description, 300), '    ');
    const facts = oneLine([group && `group: ${group}`, source && `from ${source}`].filter(Boolean).join(', '), 300);
    return `  ${oneLine(name, 200)}${facts && ` (${facts})`}\n    ${lines}`;
  });
  return [`${title.length > 100 ? wrapped(title, '') : title} (${tools.length})`, ...entries].join('\n');
}

function wrapped(line: string, indent: string): string {
  return line.replace(/(.{60,}?) /g, `$1\n${indent}`);
}
