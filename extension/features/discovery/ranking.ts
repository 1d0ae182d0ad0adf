import MiniSearch from 'minisearch';
import { termsOf } from '../../core/search/terms';
import type { Tool } from '../../core/tool';

const FILLERS = new Set(termsOf('an and are as at be by for from in is it of on or that the this to tool with'));

/** The tools that match any word of the query, best first. */
export function rankTools(tools: Tool[], query: string): Tool[] {
  const index = new MiniSearch({
    fields: ['name', 'specialty', 'description'],
    tokenize: (text) => termsOf(text).filter((term) => !FILLERS.has(term)),
  });
  index.addAll(tools.map(({ name, specialty, description }, id) => ({ id, name, specialty, description })));
  const matches = index.search(query, {
    boost: { name: 3, specialty: 3 },
    prefix: (term) => term.length > 3,
    fuzzy: (term) => (term.length > 5 ? 1 : false),
  });
  return matches.map(({ id }) => tools[id as number]!);
}
