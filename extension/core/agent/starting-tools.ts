import { estimateTokens } from '../../../shared/tokens';
import type { Tool } from '../tool';
import { DESCRIBE_TOOLS, promptSizeOf, SEARCH_SKILLS, SEARCH_TOOLS, shareOf, type Toolbox } from './prompt-size';
import { specOf } from './tool-spec';

const MOST_IN_REDUCED = 16;

const FINDERS = [SEARCH_TOOLS, DESCRIBE_TOOLS, SEARCH_SKILLS];

/** What most tasks need, the most needed first. Any other core tool comes after these. */
export const EVERYDAY_TOOLS: string[] = [
  'workspace/read_file',
  'workspace/list_files',
  'workspace/search_text',
  'workspace/replace_text',
  'workspace/write_file',
  'terminal/run',
  // The mode's message names it, which would add it to the first request anyway.
  'ui/present',
  'workspace/search_code',
  'workspace/diagnostics',
  'workspace/delete_file',
  'workspace/move_file',
  'ui/ask_questions',
  'ui/manage_todos',
];

/** The tools that a request carries before any is found, in the order in which the features list them. */
export function startingTools(toolbox: Toolbox): Tool[] {
  const size = promptSizeOf(toolbox);
  // A small model has no room for the whole list of skills, so it starts with their search.
  const core = toolbox.tools.filter((tool) => !tool.specialty || (size !== 'full' && tool.name === SEARCH_SKILLS));
  // Without the search, what was left out could not be found.
  if (size === 'full' || !core.some(({ name }) => name === SEARCH_TOOLS)) return core;
  const finders = core.filter(({ name }) => FINDERS.includes(name));
  if (size === 'lite') return finders;

  const ranks = [...FINDERS, ...EVERYDAY_TOOLS];
  const rankOf = ({ name }: Tool) => (ranks.includes(name) ? ranks.indexOf(name) : ranks.length);
  const ranked = core.toSorted((a, b) => rankOf(a) - rankOf(b)).slice(0, MOST_IN_REDUCED);
  const chosen = new Set([...finders, ...firstWithinShare(ranked, toolbox)]);
  return core.filter((tool) => chosen.has(tool));
}

/** As many from the start as fit into the share, and at least one. */
export function firstWithinShare(tools: Tool[], toolbox: Toolbox): Tool[] {
  // One token for the brackets, and each spec's comma goes with it.
  let left = shareOf(toolbox.limits) - 1;
  return tools.filter(
    (tool, index) => (left -= estimateTokens(`${JSON.stringify(specOf(tool))},`)) >= 0 || index === 0,
  );
}
