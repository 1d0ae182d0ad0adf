import type { ContextItem } from '../context-source';
import { usableTokens } from '../model';
import { wireName, type Tool } from '../tool';
import type { Entry } from './entries';
import { estimateSpecs, offeredTools } from './offered-tools';
import { specOf } from './tool-spec';
import type { Turn } from './turn';

export const SEARCH_TOOLS: string = 'tools/search';
export const DESCRIBE_TOOLS: string = 'tools/describe';

const GROUPS_KEY = 'tool-groups';
const GROUPS_TAG = '<more-tools>';
const LISTED_GROUPS = 40;
/** A larger group is listed by its size alone. */
const NAMED_TOOLS = 3;
/** Of a larger group, only the tools that were asked for are offered. */
const LARGEST_WHOLE_GROUP = 12;
/** With the core tools, this stays below the 128 that some servers take. */
const MOST_FOUND = 96;
/** So that a page which names every tool does not fill the request with them. */
const MOST_MENTIONS = 8;

export function groupsOf(tools: Tool[]): Map<string, Tool[]> {
  const groups = new Map<string, Tool[]>();
  for (const tool of tools) {
    if (tool.specialty) groups.set(tool.specialty, [...(groups.get(tool.specialty) ?? []), tool]);
  }
  return groups;
}

export function listGroups(tools: Tool[]): string {
  const groups = [...groupsOf(tools)];
  const lines = groups.slice(0, LISTED_GROUPS).map(([name, members]) => {
    const names = members.map((tool) => wireName(tool.name)).join(', ');
    return `${name}: ${members.length > NAMED_TOOLS ? `${members.length} tools` : names}`;
  });
  return [...lines, ...(groups.length > LISTED_GROUPS ? [`and ${groups.length - LISTED_GROUPS} more`] : [])].join('\n');
}

/** It is context and not part of a description, so that a new group leaves the start of the request alone. */
export function groupsContext(tools: Tool[], knownKeys: string[]): ContextItem[] {
  const groups = tools.some(({ name }) => name === SEARCH_TOOLS) && listGroups(tools);
  if (!groups && !knownKeys.includes(GROUPS_KEY)) return [];
  const text = groups ? `Get these with tools_describe or tools_search when you need them.\n${groups}` : 'None now.';
  return [
    { key: GROUPS_KEY, text: `${GROUPS_TAG}${text}</more-tools>`, label: { kind: 'other', name: 'Tool groups' } },
  ];
}

/** From now on the chat's requests carry `wanted` with their groups, and `groupNames`. Returns the tools that are new. */
export function offer(turn: Turn, tools: Tool[], wanted: Tool[], groupNames: string[] = []): Tool[] {
  const offered = offeredTools(turn.log.state, tools);
  const room = (usableTokens(turn.model.limits) ?? Infinity) / 4;
  const fits = (some: Tool[]) => some.length <= MOST_FOUND && estimateSpecs(some.map(specOf)) <= room;
  const groups = groupsOf(tools);
  const missing = wanted.filter((tool) => !offered.includes(tool)).slice(0, MOST_FOUND);
  let added = [...new Set(missing)];
  for (const name of [...missing.map(({ specialty = '' }) => specialty), ...groupNames]) {
    const group = (groups.get(name) ?? []).filter((tool) => !offered.includes(tool));
    const withGroup = [...added.filter((tool) => !group.includes(tool)), ...group];
    if (group.length <= LARGEST_WHOLE_GROUP && fits(withGroup)) added = withGroup;
  }
  if (added.length === 0) return [];

  // The oldest make way when the found tools outgrow their share. They can still be called, and found again.
  const names = [...(turn.log.state.foundTools ?? []), ...added.map(({ name }) => name)].slice(-MOST_FOUND);
  const found = () => offeredTools({ foundTools: names }, tools).filter(({ specialty }) => specialty);
  while (names.length > added.length && !fits(found())) names.shift();
  turn.record({ type: 'tools-offered', tools: names });
  return added;
}

/** Offers what the model has just called, or is about to be told of by a result, a mode, a rule or the user. */
export function offerMentioned(turn: Turn, tools: Tool[]): void {
  const offered = new Set(offeredTools(turn.log.state, tools));
  const hidden = new Map(tools.filter((tool) => !offered.has(tool)).map((tool) => [wireName(tool.name), tool]));
  if (hidden.size === 0) return;
  const { sent } = turn.conversation;
  const lastReply = sent.findLastIndex(({ role }) => role === 'assistant');
  const texts = sent.slice(Math.max(lastReply, 0)).flatMap(textsOf);
  const words = texts.flatMap((text) => text.match(/[\w-]+/g) ?? []);
  const mentioned = [...new Set(words.flatMap((word) => hidden.get(word) ?? []))];
  if (mentioned.length > 0) offer(turn, tools, mentioned.slice(0, MOST_MENTIONS));
}

/** The lists of tools name more than the model needs, so they do not count. */
function textsOf(entry: Entry): string[] {
  if (entry.role === 'user') return entry.message.text.startsWith(GROUPS_TAG) ? [] : [entry.message.text];
  const isList = (name: string) => [SEARCH_TOOLS, DESCRIBE_TOOLS].map(wireName).includes(name);
  const results = entry.calls.map(({ call, standIn }) =>
    isList(call.name) ? (standIn?.result.split('\n', 2).join(' ') ?? '') : (standIn ?? call).result,
  );
  return [...entry.calls.map(({ call }) => call.name), ...results];
}
