import * as z from 'zod';
import { counted } from '../../../shared/amounts';
import { groupOf, groupsOf, listGroups, offer } from '../../core/agent/finding-tools';
import { offeredTools } from '../../core/agent/offered-tools';
import { DESCRIBE_TOOLS, promptSizeOf, SEARCH_TOOLS, type Toolbox } from '../../core/agent/prompt-size';
import { EVERYDAY_TOOLS, startingTools } from '../../core/agent/starting-tools';
import { findTool } from '../../core/agent/tool-arguments';
import { specOf } from '../../core/agent/tool-spec';
import type { Turn } from '../../core/agent/turn';
import { oneLine } from '../../core/text';
import type { Tool, ToolContext, ToolOutput } from '../../core/tool';
import { wireName } from '../../core/wire-name';

const MOST_MATCHES = 8;
/** A very small model chooses badly among more. */
const MOST_LITE_MATCHES = 3;
/** A server's group may have hundreds. */
const MOST_LISTED = 40;
const DESCRIPTION_CHARACTERS = 160;

const searchTools: Tool<{ query: string }> = {
  name: SEARCH_TOOLS,
  description: 'Find more tools by what they do. It does not search files.',
  schema: z.object({ query: z.string().trim().min(1).max(500) }),
  needs: 'file',
  effect: 'read',
  prepare: async ({ query }) => ({
    title: `Find tools for “${oneLine(query, 60)}”`,
    run: (context) => search(turnOf(context), query),
  }),
};

const describeTools: Tool<{ names: string[] }> = {
  name: DESCRIBE_TOOLS,
  description: 'Get tools or groups of tools by name, with their arguments.',
  schema: z.object({
    names: z.preprocess((given) => (typeof given === 'string' ? [given] : given), z.array(z.string()).min(1).max(8)),
  }),
  needs: 'file',
  effect: 'read',
  prepare: async ({ names }) => ({
    title: `Get tools: ${oneLine(names.join(', '), 80)}`,
    run: (context) => describe(turnOf(context), names),
  }),
};

export const discoveryTools: Tool[] = [searchTools, describeTools];

function turnOf({ turn }: ToolContext): Turn {
  if (!turn) throw new Error('Only the agent looks for tools. Send /tools to list them.');
  return turn;
}

async function search(turn: Turn, query: string): Promise<ToolOutput> {
  const toolbox = await turn.capabilities();
  const { rankTools, rankForSmallModel } = await import('./ranking');
  const candidates = toolbox.tools.filter((tool) => !discoveryTools.includes(tool));
  if (promptSizeOf(toolbox) === 'lite') return offerFew(turn, toolbox, rankForSmallModel(candidates, query));

  const matches = rankTools(candidates, query).slice(0, MOST_MATCHES);
  const [best] = matches;
  if (!best)
    return { content: `No tool matches. Go on with those you have.${otherGroups(toolbox)}`, summary: 'no match' };
  // Each change to the tools costs the prompt cache, so weaker matches from other groups are only named.
  const isThere = startingTools(toolbox).includes(best);
  const added = offer(turn, toolbox, isThere ? [] : matches.filter((tool) => groupOf(tool) === groupOf(best)));
  const content = byAvailability(turn, toolbox, [...new Set([...matches, ...added])]);
  return { content, summary: `${matches.length} found` };
}

/** The model has no other tools to go on with, so a search that matches nothing gives it those that read. */
function offerFew(turn: Turn, toolbox: Toolbox, ranked: Tool[]): ToolOutput {
  const everyday = () => EVERYDAY_TOOLS.flatMap((name) => findTool(toolbox.tools, name) ?? []);
  const wanted = (ranked.length > 0 ? ranked : everyday().filter(({ effect }) => effect === 'read')).slice(
    0,
    MOST_LITE_MATCHES,
  );
  offer(turn, toolbox, wanted);
  const offered = offeredTools(turn.log.state, toolbox);
  const names = wanted.filter((tool) => offered.includes(tool)).map(({ name }) => wireName(name));
  // Their descriptions are in the request already.
  const next = names.length > 0 ? `Now you can call: ${names.join(', ')}.` : '';
  if (ranked.length === 0) return { content: `No tool matches. ${next}`.trim(), summary: 'no match' };
  return { content: next, summary: `${names.length} found` };
}

async function describe(turn: Turn, names: string[]): Promise<ToolOutput> {
  const toolbox = await turn.capabilities();
  const { tools } = toolbox;
  const groups = groupsOf(toolbox);
  const named = names.flatMap((name) => findTool(tools, name) ?? []);
  const members = names.flatMap((name) => groups.get(name) ?? []);
  const unknown = names.filter((name) => !findTool(tools, name) && !groups.has(name));
  const problem =
    unknown.length > 0 && `There is no tool or group named ${oneLine(unknown.join(', '), 200)}.${otherGroups(toolbox)}`;
  if (problem && unknown.length === names.length) throw new Error(problem);

  offer(
    turn,
    toolbox,
    named,
    names.filter((name) => groups.has(name)),
  );
  // A small window has no room for each schema a second time.
  const [spelled, listed] = promptSizeOf(toolbox) === 'full' ? [named, members] : [[], [...named, ...members]];
  const specs = [...new Set(spelled)].map((tool) => JSON.stringify({ ...specOf(tool), isOutside: undefined }));
  const content = [...specs, byAvailability(turn, toolbox, [...new Set(listed)]), problem].filter(Boolean).join('\n');
  const count = new Set([...named, ...members]).size;
  return { content, summary: counted(count, 'tool') };
}

function byAvailability(turn: Turn, toolbox: Toolbox, listed: Tool[]): string {
  const offered = new Set(offeredTools(turn.log.state, toolbox));
  const lineFor = ({ name, description }: Tool) =>
    promptSizeOf(toolbox) === 'lite'
      ? wireName(name)
      : `${wireName(name)}: ${oneLine(description, DESCRIPTION_CHARACTERS)}`;
  const section = (heading: string, isOffered: boolean) => {
    const lines = listed.filter((tool) => offered.has(tool) === isOffered).map(lineFor);
    const rest = lines.length > MOST_LISTED ? [`and ${lines.length - MOST_LISTED} more: use tools_search.`] : [];
    return lines.length > 0 ? [heading, ...lines.slice(0, MOST_LISTED), ...rest] : [];
  };
  return [...section('You have these now:', true), ...section('Get these with tools_describe:', false)].join('\n');
}

function otherGroups(toolbox: Toolbox): string {
  if (promptSizeOf(toolbox) === 'lite') return ' Call tools_search with the action.';
  const groups = listGroups(toolbox);
  return groups && ` The groups are:\n${groups}`;
}
