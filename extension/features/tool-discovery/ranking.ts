import { EVERYDAY_TOOLS } from '../../core/agent/starting-tools';
import { rankByWords } from '../../core/search/rank-by-words';
import type { Tool } from '../../core/tool';

/** Words for an action that the tool's own description does not use. */
const OTHER_WORDS: Record<string, string> = {
  'workspace/read_file': 'open show view see cat content summarize explain check look',
  'workspace/list_files': 'directory ls tree structure project',
  'workspace/search_text': 'grep find where occurrence usage string',
  'workspace/replace_text': 'edit change modify update fix add append insert remove',
  'workspace/write_file': 'create new make save',
  'terminal/run': 'execute bash script test build git',
  'python/run_code': 'analyse analysis compute sum average statistics graph',
};

/** By its own words, the address of a pull request would find the tool that opens one. */
const PULL_REQUEST = /\bhttps?:\/\/[^\s/]+\/[^\s/]+\/[^\s/]+\/pull\/\d\S*/gi;
const ADDRESS = /\bhttps?:\/\/\S+/gi;
/** The word is in most descriptions, and a name such as package.json would match the wrong tools. */
const FILE = /\bfiles?\b|[\w./\\-]*\.[a-z]\w{0,5}\b/gi;
const FOR_ANY_FILE = ['workspace/read_file', 'workspace/list_files'];
/** Of the best score. Each weaker match would cost room in every request. */
const LEAST_SHARE = 0.15;

/** The tools that match any word of the query, best first. */
export function rankTools(tools: Tool[], query: string): Tool[] {
  const describe = ({ name, specialty, description }: Tool) => ({ name, group: specialty, description });
  return rankByWords(tools, withPullRequestsNamed(query), describe);
}

function withPullRequestsNamed(query: string): string {
  return query.replace(PULL_REQUEST, ' pull request review context ');
}

/** A very small model searches with the user's own words, and nearly always needs an everyday tool. */
export function rankForSmallModel(tools: Tool[], query: string): Tool[] {
  const words = withPullRequestsNamed(query).replace(ADDRESS, ' web page ');
  const action = words.replace(FILE, ' ');
  const describe = ({ name, specialty, description }: Tool) => ({
    // Every file tool's name starts with "workspace", which tells none from another.
    name: `${name.replace(/^workspace\//, '')} ${OTHER_WORDS[name] ?? ''}`,
    group: specialty,
    description,
    weight: EVERYDAY_TOOLS.includes(name) ? 2 : 1,
  });
  const ranked = rankByWords(tools, action, describe, LEAST_SHARE);
  // Work on a file starts with finding and reading it.
  if (action === words && ranked[0]?.name !== 'workspace/replace_text') return ranked;
  const forAnyFile = FOR_ANY_FILE.flatMap((name) => tools.filter((tool) => tool.name === name));
  return [...new Set([...ranked.slice(0, 1), ...forAnyFile, ...ranked])];
}
