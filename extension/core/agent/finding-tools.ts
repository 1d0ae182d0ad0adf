import type { ContextItem } from '../context-source';
import type { Tool } from '../tool';
import { wireName, wireNameOf } from '../wire-name';
import type { Entry } from './entries';
import { estimateSpecs, findableAmong, mostFound, offeredTools } from './offered-tools';
import { DESCRIBE_TOOLS, promptSizeOf, SEARCH_TOOLS, shareOf, type Toolbox } from './prompt-size';
import { firstWithinShare, startingTools } from './starting-tools';
import { specOf } from './tool-spec';
import type { Turn } from './turn';

const GROUPS_KEY = 'tool-groups';
const GROUPS_TAG = '<more-tools>';
const LISTED_GROUPS = 40;
/** A larger group is listed by its size alone. */
const NAMED_TOOLS = 3;
/** Of a larger group, only the tools that were asked for are offered. */
const LARGEST_WHOLE_GROUP = 12;
/** Tools that have gone keep their place, in case they come back. */
const MOST_REMEMBERED = 128;
/** So that a page which names every tool does not fill the request with them. */
const MOST_MENTIONS = 8;

/** A core tool that a model has to find goes with the others of its prefix, such as `terminal`. */
export function groupOf({ name, specialty }: Tool): string {
  return specialty ?? name.replace(/\/.*/, '');
}

/** The tools that are not there from the start. */
export function groupsOf(toolbox: Toolbox): Map<string, Tool[]> {
  const starting = new Set(startingTools(toolbox));
  const groups = new Map<string, Tool[]>();
  for (const tool of toolbox.tools) {
    if (starting.has(tool)) continue;
    const members = groups.get(groupOf(tool));
    if (members) members.push(tool);
    else groups.set(groupOf(tool), [tool]);
  }
  return groups;
}

export function listGroups(toolbox: Toolbox): string {
  const groups = [...groupsOf(toolbox)];
  const lines = groups.slice(0, LISTED_GROUPS).map(([name, members]) => {
    const names = members.map(wireNameOf).join(', ');
    return `${name}: ${members.length > NAMED_TOOLS ? `${members.length} tools` : names}`;
  });
  return [...lines, ...(groups.length > LISTED_GROUPS ? [`and ${groups.length - LISTED_GROUPS} more`] : [])].join('\n');
}

function introduceGroups(toolbox: Toolbox): string {
  const names = [...groupsOf(toolbox).keys()].slice(0, LISTED_GROUPS);
  if (names.length === 0) return '';
  // A small model takes the last tool names that it has read for its tools, and calls them with made-up arguments.
  return promptSizeOf(toolbox) === 'full'
    ? `Get these with tools_describe or tools_search when you need them.\n${listGroups(toolbox)}`
    : `Only if none of your tools fits, tools_search finds more, for: ${names.join(', ')}.`;
}

/** It is context and not part of a description, so that a new group leaves the start of the request alone. */
export function groupsContext(toolbox: Toolbox, knownKeys: string[]): ContextItem[] {
  if (promptSizeOf(toolbox) === 'lite') return [];
  const groups = toolbox.tools.some(({ name }) => name === SEARCH_TOOLS) && introduceGroups(toolbox);
  if (!groups && !knownKeys.includes(GROUPS_KEY)) return [];
  const text = groups || 'None now.';
  return [
    { key: GROUPS_KEY, text: `${GROUPS_TAG}${text}</more-tools>`, label: { kind: 'other', name: 'Tool groups' } },
  ];
}

export function isWithinShare(found: Tool[], toolbox: Toolbox): boolean {
  if (promptSizeOf(toolbox) === 'full') return estimateSpecs(found.map(specOf)) <= shareOf(toolbox.limits);
  return firstWithinShare(found, toolbox).length === found.length;
}

/**
 * From now on the chat's requests carry `wanted` with their groups, and `groupNames`. A small model gets only as many of
 * `wanted` as it has room for, the first first, and under the lite prompt without their groups. Returns what is new.
 */
export function offer(turn: Turn, toolbox: Toolbox, wanted: Tool[], groupNames: string[] = []): Tool[] {
  const size = promptSizeOf(toolbox);
  const starting = startingTools(toolbox);
  const offered = offeredTools(turn.log.state, toolbox);
  const most = mostFound(toolbox, starting);
  const fits = (some: Tool[]) => some.length <= most && isWithinShare(some, toolbox);
  const findable = [...new Set(wanted)].filter((tool) => !starting.includes(tool));
  const granted = size === 'full' ? findable : firstWithinShare(findable, toolbox);
  const missing = granted.filter((tool) => !offered.includes(tool)).slice(0, most);
  // In a tight share, what was wanted and is already there must not make way for the rest.
  const staying = size === 'full' ? [] : granted.filter((tool) => offered.includes(tool));

  const groups = groupsOf(toolbox);
  let added = missing;
  for (const name of [...(size === 'lite' ? [] : missing.map(groupOf)), ...groupNames]) {
    const group = (groups.get(name) ?? []).filter((tool) => !offered.includes(tool));
    const withGroup = [...added.filter((tool) => !group.includes(tool)), ...group];
    if (group.length <= LARGEST_WHOLE_GROUP && fits([...staying, ...withGroup])) added = withGroup;
  }
  if (added.length === 0) return [];

  // The oldest make way when the found tools outgrow their share. They can still be called, and found again.
  const earlier = (turn.log.state.foundTools ?? []).filter((name) => !added.some((tool) => tool.name === name));
  let names = [...earlier, ...added.map(({ name }) => name)].slice(-MOST_REMEMBERED);
  for (const oldest of earlier.filter((name) => !staying.some((tool) => tool.name === name))) {
    if (fits(findableAmong(names, toolbox, starting))) break;
    names = names.filter((name) => name !== oldest);
  }
  turn.record({ type: 'tools-offered', tools: names });
  return added;
}

/** Offers what the model has just called, or is about to be told of by a result, a mode, a rule or the user. */
export function offerMentioned(turn: Turn, toolbox: Toolbox): void {
  const offered = new Set(offeredTools(turn.log.state, toolbox));
  if (toolbox.tools.every((tool) => offered.has(tool))) return;
  const byName = new Map(toolbox.tools.map((tool) => [wireNameOf(tool), tool]));
  const { sent } = turn.conversation;
  const lastReply = sent.findLastIndex(({ role }) => role === 'assistant');
  // A rule may as well forbid a tool, and a small model has no room to spare.
  const counts = (entry: Entry) =>
    promptSizeOf(toolbox) === 'full' || entry.role !== 'user' || entry.label?.kind !== 'rules';
  const texts = sent.slice(Math.max(lastReply, 0)).filter(counts).flatMap(textsOf);
  const words = texts.flatMap((text) => text.match(/[\w-]+/g) ?? []);
  const mentioned = [...new Set(words.flatMap((word) => byName.get(word) ?? []))];
  const hidden = mentioned.filter((tool) => !offered.has(tool)).slice(0, MOST_MENTIONS);
  const wanted = mentioned.filter((tool) => offered.has(tool) || hidden.includes(tool));
  if (hidden.length > 0) offer(turn, toolbox, wanted);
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
