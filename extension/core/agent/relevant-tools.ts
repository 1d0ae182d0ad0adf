import { head } from '../text';
import { isOutside, type Tool } from '../tool';
import { groupOf, isWithinShare } from './finding-tools';
import { mostFound, offeredTools } from './offered-tools';
import { promptSizeOf, type Toolbox } from './prompt-size';
import { startingTools } from './starting-tools';
import type { Turn } from './turn';

/** Of the best matches for one message. The rest of the room is for what the model finds. */
const MOST_CHOSEN = { full: 10, reduced: 3 };
/** Of the best score. */
const LEAST_SHARE = 0.2;
const QUERY_CHARACTERS = 2000;

/**
 * With a message of the user's, offers tools from outside: all of them if they fit, or else the best matches. Each group is
 * ranked once in a chat and nothing makes way, because every change to the tools costs the prompt cache.
 */
export async function offerRelevant(turn: Turn, toolbox: Toolbox): Promise<void> {
  const question = turn.conversation.openQuestion;
  const size = promptSizeOf(toolbox);
  if (question === undefined || size === 'lite') return;
  const { foundTools = [], rankedGroups = [] } = turn.log.state;
  const starting = startingTools(toolbox);
  const offered = offeredTools(turn.log.state, toolbox);
  const missing = toolbox.tools.filter((tool) => isOutside(tool) && !offered.includes(tool));
  const found = offered.slice(starting.length);
  const fits = (added: Tool[]) =>
    found.length + added.length <= mostFound(toolbox, starting) && isWithinShare([...found, ...added], toolbox);

  const unranked = missing.filter((tool) => !rankedGroups.includes(groupOf(tool)));
  const chosen: Tool[] = size === 'full' && fits(missing) ? missing : [];
  if (chosen.length === 0 && unranked.length > 0) {
    for (const tool of (await rank(unranked, question)).slice(0, MOST_CHOSEN[size])) {
      if (fits([...chosen, tool])) chosen.push(tool);
    }
  }
  // A greeting matches nothing, and leaves the ranking to the next message.
  if (chosen.length === 0) return;
  const names = chosen.map(({ name }) => name);
  const tools = [...foundTools.filter((name) => !names.includes(name)), ...names];
  turn.record({ type: 'tools-offered', tools, ranked: [...new Set([...rankedGroups, ...unranked.map(groupOf)])] });
}

async function rank(tools: Tool[], question: string): Promise<Tool[]> {
  const { rankByWords } = await import('../search/rank-by-words');
  const describe = (tool: Tool) => ({
    name: tool.name,
    group: groupOf(tool),
    description: head(tool.description, QUERY_CHARACTERS),
  });
  return rankByWords(tools, head(question, QUERY_CHARACTERS), describe, LEAST_SHARE);
}
