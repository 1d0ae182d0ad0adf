import MiniSearch from 'minisearch';
import { termsOf } from './terms';

const FILLERS = new Set(termsOf('an and are as at be by for from in is it of on or that the this to tool with'));

interface Described {
  name: string;
  group?: string;
  description: string;
  /** Multiplies its score. */
  weight?: number;
}

/** The items, such as tools or skills, that match any word of the query, best first, down to `leastShare` of its score. */
export function rankByWords<Item>(
  items: Item[],
  query: string,
  describe: (item: Item) => Described,
  leastShare: number = 0,
): Item[] {
  const index = new MiniSearch({
    fields: ['name', 'group', 'description'],
    tokenize: (text) => termsOf(text).filter((term) => !FILLERS.has(term)),
  });
  const documents = items.map((item, id) => ({ id, ...describe(item) }));
  index.addAll(documents);
  const matches = index.search(query, {
    boost: { name: 3, group: 3 },
    boostDocument: (id) => documents[id as number]!.weight ?? 1,
    prefix: (term) => term.length > 3,
    fuzzy: (term) => (term.length > 5 ? 1 : false),
  });
  return matches.filter(({ score }) => score >= matches[0]!.score * leastShare).map(({ id }) => items[id as number]!);
}
