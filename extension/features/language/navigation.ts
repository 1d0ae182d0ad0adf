import { counted } from '../../../shared/amounts';
import { oneLine } from '../../core/text';
import type { ToolOutput } from '../../core/tool';
import { splitLines } from '../../core/workspace/lines';
import { loadCurrent, openShown, shownAt, within, type Inquiry } from './inquiry';
import type { Place, Relation } from './services';

const MAX_PLACES = 100;
const MAX_FILES = 200;
const EXCERPT_CHARACTERS = 200;
const ANSWER_SECONDS = 20;

const NAME_CHARACTER = /[\p{L}\p{N}_$]/u;

export interface SymbolAt {
  path: string;
  line: number;
  symbol: string;
}

export async function navigate(
  inquiry: Inquiry,
  relation: Relation,
  { path, line, symbol }: SymbolAt,
): Promise<ToolOutput> {
  const file = await openShown(inquiry, path);
  const lines = splitLines(file.text);
  const offset = offsetOf(symbol, lines[line - 1] ?? '');
  if (offset === undefined)
    throw new Error(`"${symbol}" is not on line ${line} of ${file.path}. ${hint(lines, line, symbol)}`);

  const found = await within(inquiry, ANSWER_SECONDS * 1000, async (bounded) => {
    await loadCurrent(bounded, file);
    return inquiry.services.find(relation, { uri: file.uri, line }, offset);
  });
  if (!found) throw new Error(`No language service answered in ${ANSWER_SECONDS} seconds. Use workspace_search_text.`);
  if (found.length > 0) return listPlaces(inquiry, found);
  const content =
    'Nothing was found. This language may have no service, or it is still starting. Try workspace_search_text.';
  return { content, summary: 'nothing found' };
}

/** Where the symbol stands as a whole word. In `a.b`, it is `b` that is meant. */
function offsetOf(symbol: string, line: string): number | undefined {
  const lastName = /[\p{L}\p{N}_$]+(?=[^\p{L}\p{N}_$]*$)/u.exec(symbol)?.index ?? 0;
  const joins = (left = '', right = '') => NAME_CHARACTER.test(left) && NAME_CHARACTER.test(right);
  for (let at = line.indexOf(symbol); at !== -1; at = line.indexOf(symbol, at + 1)) {
    if (!joins(line[at - 1], symbol[0]) && !joins(symbol.at(-1), line[at + symbol.length])) return at + lastName;
  }
  return undefined;
}

function hint(lines: string[], line: number, symbol: string): string {
  const [nearest] = lines
    .flatMap((text, index) => (offsetOf(symbol, text) === undefined ? [] : index + 1))
    .toSorted((a, b) => Math.abs(a - line) - Math.abs(b - line));
  return nearest ? `The nearest line with it is ${nearest}.` : 'It is nowhere in that file.';
}

async function listPlaces(inquiry: Inquiry, places: Place[]): Promise<ToolOutput> {
  const linesByUri = new Map<string, Set<number>>();
  for (const { uri, line } of places) linesByUri.set(uri, (linesByUri.get(uri) ?? new Set<number>()).add(line));
  const shown: string[] = [];
  let [looked, withheld] = [0, 0];
  for (const [uri, numbers] of [...linesByUri].slice(0, MAX_FILES)) {
    if (shown.length > MAX_PLACES) break;
    const file = await shownAt(inquiry, uri);
    const lines = splitLines(file?.text ?? '');
    for (const number of [...numbers].toSorted((a, b) => a - b)) {
      if (file) shown.push(`${file.path}:${number}: ${oneLine(lines[number - 1] ?? '', EXCERPT_CHARACTERS)}`);
      else withheld++;
    }
    looked++;
  }
  const count = Math.min(shown.length, MAX_PLACES);
  const isCut = shown.length > count || looked < linesByUri.size;
  const notes = [
    withheld > 0 && `[Left out: ${withheld} in files that are outside the workspace or out of your reach.]`,
    isCut && `[Truncated: stopped after ${count} lines. Use workspace_search_text on one folder for more.]`,
  ];
  return {
    content: [...shown.slice(0, count), ...notes].filter(Boolean).join('\n'),
    summary: `${counted(count, 'place')}${isCut ? ', truncated' : ''}`,
  };
}
