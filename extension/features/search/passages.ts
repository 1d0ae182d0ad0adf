import { termsOf } from '../../core/search/terms';
import { splitLines } from '../../core/workspace/lines';
import type { Pace } from '../../core/workspace/pace';

const PASSAGE_LINES = 8;
const LINES_BEFORE = 1;
const MAX_PASSAGES = 2;
/** A second passage must be about as good as the first. */
const SECOND_SHARE = 0.6;
const MAX_LINE_CHARACTERS = 4096;
const DECLARATION = /\b(class|const|def|enum|fn|func|function|interface|struct|trait|type)\s+(\w+)|^#+ (.+)/;

export interface ScoredPassage {
  startLine: number;
  lines: string[];
  /** The position in `lines` of the one that matches best. */
  best: number;
  score: number;
}

/** The runs of lines that hold the most of the query. `weights` says what each of its terms is worth. */
export async function passagesIn(text: string, weights: Map<string, number>, pace: Pace): Promise<ScoredPassage[]> {
  const lines = splitLines(text);
  // Splitting every line would be slow. A term's first two letters outlive the plural and the joining of its parts.
  const stems = [...weights.keys()].map((term) => term.slice(0, 2));
  const worth = (terms: string[]) => [...new Set(terms)].reduce((sum, term) => sum + (weights.get(term) ?? 0), 0);
  const hits: { index: number; terms: string[]; own: number }[] = [];
  for (const [index, whole] of lines.entries()) {
    if (pace.isDue()) await pace.rest();
    const line = whole.slice(0, MAX_LINE_CHARACTERS);
    const folded = line.normalize().toLowerCase().replaceAll('_', '');
    const terms = stems.some((stem) => folded.includes(stem)) ? termsOf(line).filter((term) => weights.has(term)) : [];
    if (terms.length === 0) continue;
    const [, , name, heading] = DECLARATION.exec(line) ?? [];
    hits.push({ index, terms, own: worth(terms) + worth(termsOf(name ?? heading ?? '')) });
  }
  const scored = hits.map(({ index, own }, position) => {
    const near = hits
      .slice(position, position + PASSAGE_LINES)
      .filter((hit) => hit.index < index + PASSAGE_LINES - LINES_BEFORE);
    return { index, score: own / 2 + worth(near.flatMap(({ terms }) => terms)) };
  });
  const chosen: typeof scored = [];
  for (const hit of scored.toSorted((a, b) => b.score - a.score)) {
    if (chosen.length === MAX_PASSAGES || hit.score < (chosen[0]?.score ?? 0) * SECOND_SHARE) break;
    if (chosen.every(({ index }) => Math.abs(index - hit.index) >= PASSAGE_LINES)) chosen.push(hit);
  }
  return chosen.map(({ index, score }) => {
    const start = Math.max(0, index - LINES_BEFORE);
    return { startLine: start + 1, lines: lines.slice(start, start + PASSAGE_LINES), best: index - start, score };
  });
}

/** For a file that matches by its path alone. */
export function openingOf(text: string): ScoredPassage {
  const lines = splitLines(text).slice(0, PASSAGE_LINES);
  return { startLine: 1, lines: lines.length > 0 ? lines : [''], best: 0, score: 0 };
}
