import { termsOf } from '../../core/search/terms';
import { isHidden } from '../../core/workspace/hidden-files';
import { Pace } from '../../core/workspace/pace';
import { resolveLinks } from '../../core/workspace/resolve-path';
import { isLikelySecret } from '../../core/workspace/secrets';
import { unsavedText } from '../../core/workspace/text-file';
import type { Workspace } from '../../core/workspace/workspace';
import { openingOf, passagesIn, type ScoredPassage } from './passages';
import type { Snapshot } from './snapshot';
import { countIn, hashOf } from './term-counts';

const MAX_TERMS = 32;
/** How many files are read for each that is returned. */
const CANDIDATES_PER_RESULT = 2;
/** BM25's usual constants. */
const SATURATION = 1.2;
const LENGTH_SHARE = 0.75;

export interface Search {
  query: string;
  limit: number;
  /** What the results' paths must satisfy. */
  isWanted?(path: string): boolean;
  signal: AbortSignal;
}

export interface Match {
  path: string;
  score: number;
  passages: ScoredPassage[];
}

/** The index only proposes files. Each is read again, so that no result is stale, hidden by now, or a secret. */
export async function find(workspace: Workspace, snapshot: Snapshot, search: Search): Promise<Match[]> {
  const { query, limit, isWanted = () => true, signal } = search;
  const pace = new Pace(signal);
  const terms = [...new Set(termsOf(query))].slice(0, MAX_TERMS);
  if (terms.length === 0) return [];
  const { weights, scores } = await rank(snapshot, terms, pace);
  const ranked = [...scores].filter(([path]) => isWanted(path)).toSorted((a, b) => b[1] - a[1]);
  const unsaved = workspace.unsavedUris().flatMap((uri) => snapshot.locate(uri)?.path ?? []);
  const paths = new Set([
    ...ranked.slice(0, limit * CANDIDATES_PER_RESULT).map(([path]) => path),
    ...unsaved.filter(isWanted),
  ]);
  const texts = await Promise.all([...paths].map((path) => currentText(workspace, snapshot, path, pace)));

  const matches: Match[] = [];
  for (const [position, path] of [...paths].entries()) {
    const text = texts[position];
    if (text === undefined) continue;
    const passages = await passagesIn(text, weights, pace);
    const inPath = [...new Set(termsOf(path))].reduce((sum, term) => sum + (weights.get(term) ?? 0), 0);
    if (passages.length === 0 && inPath === 0) continue;
    const score = (scores.get(path) ?? 0) / 2 + (passages[0]?.score ?? 0) + inPath / 2;
    matches.push({ path, score, passages: passages.length > 0 ? passages : [openingOf(text)] });
  }
  return matches.toSorted((a, b) => b.score - a.score || (a.path < b.path ? -1 : 1)).slice(0, limit);
}

async function rank(snapshot: Snapshot, terms: string[], pace: Pace) {
  const { files, bytes } = snapshot.totals;
  const weights = new Map<string, number>();
  const scores = new Map<string, number>();
  for (const term of terms) {
    const hash = hashOf(term);
    const holders: [string, number][] = [];
    let looked = 0;
    for (const [path, { indexed }] of snapshot.files) {
      if (looked++ % 1024 === 0 && pace.isDue()) await pace.rest();
      const count = indexed && countIn(indexed.terms, hash);
      if (!count) continue;
      const length = 1 - LENGTH_SHARE + (LENGTH_SHARE * indexed.bytes * files) / Math.max(bytes, 1);
      holders.push([path, (count * (SATURATION + 1)) / (count + SATURATION * length)]);
    }
    const weight = Math.log(1 + (Math.max(files - holders.length, 0) + 0.5) / (holders.length + 0.5));
    weights.set(term, weight);
    for (const [path, strength] of holders) scores.set(path, (scores.get(path) ?? 0) + weight * strength);
  }
  return { weights, scores };
}

async function currentText(workspace: Workspace, snapshot: Snapshot, path: string, pace: Pace) {
  const file = snapshot.files.get(path);
  if (!file) return undefined;
  const place = snapshot.placeOf(file);
  const isReachable = await Promise.all([resolveLinks(workspace, place), isHidden(workspace, place)]).then(
    ([real, hides]) => real.uri === place.uri && !hides,
    () => false,
  );
  const saved = isReachable ? await snapshot.read(file, pace) : undefined;
  const text = saved === undefined ? undefined : (unsavedText(workspace, place.uri) ?? saved);
  return text === undefined || isLikelySecret(path, text) ? undefined : text;
}
