import * as z from 'zod';
import { DESCRIBE_TOOLS, groupsOf, listGroups, offer, SEARCH_TOOLS } from '../../core/agent/finding-tools';
import { offeredTools } from '../../core/agent/offered-tools';
import { findTool } from '../../core/agent/tool-arguments';
import { specOf } from '../../core/agent/tool-spec';
import type { Turn } from '../../core/agent/turn';
import { oneLine } from '../../core/text';
import { wireName, type Tool, type ToolContext, type ToolOutput } from '../../core/tool';

const MOST_MATCHES = 8;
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
  const { tools } = await turn.capabilities();
  const { rankTools } = await import('./ranking');
  const candidates = tools.filter((tool) => !discoveryTools.includes(tool));
  const matches = rankTools(candidates, query).slice(0, MOST_MATCHES);
  const [best] = matches;
  if (!best)
    return { content: `No tool matches. Go on with those you have.${otherGroups(tools)}`, summary: 'no match' };
  // Each change to the tools costs the prompt cache, so weaker matches from other groups are only named.
  const added = offer(
    turn,
    tools,
    matches.filter(({ specialty }) => specialty === best.specialty),
  );
  const content = byAvailability(turn, tools, [...new Set([...matches, ...added])]);
  return { content, summary: `${matches.length} found` };
}

async function describe(turn: Turn, names: string[]): Promise<ToolOutput> {
  const { tools } = await turn.capabilities();
  const groups = groupsOf(tools);
  const named = names.flatMap((name) => findTool(tools, name) ?? []);
  const members = names.flatMap((name) => groups.get(name) ?? []);
  const unknown = names.filter((name) => !findTool(tools, name) && !groups.has(name));
  const problem =
    unknown.length > 0 && `There is no tool or group named ${oneLine(unknown.join(', '), 200)}.${otherGroups(tools)}`;
  if (problem && unknown.length === names.length) throw new Error(problem);

  offer(
    turn,
    tools,
    named,
    names.filter((name) => groups.has(name)),
  );
  const specs = [...new Set(named)].map((tool) => JSON.stringify(specOf(tool)));
  const content = [...specs, byAvailability(turn, tools, [...new Set(members)]), problem].filter(Boolean).join('\n');
  const count = new Set([...named, ...members]).size;
  return { content, summary: `${count} ${count === 1 ? 'tool' : 'tools'}` };
}

function byAvailability(turn: Turn, tools: Tool[], listed: Tool[]): string {
  const offered = new Set(offeredTools(turn.log.state, tools));
  const section = (heading: string, isOffered: boolean) => {
    const lines = listed
      .filter((tool) => offered.has(tool) === isOffered)
      .map(({ name, description }) => `${wireName(name)}: ${oneLine(description, DESCRIPTION_CHARACTERS)}`);
    return lines.length > 0 ? [heading, ...lines] : [];
  };
  return [...section('You have these now:', true), ...section('Get these with tools_describe:', false)].join('\n');
}

function otherGroups(tools: Tool[]): string {
  const groups = listGroups(tools);
  return groups && ` The groups are:\n${groups}`;
}
