import { indentOf, isBlank, shift } from './indentation';
import { hasGap, type Passage } from './placeholders';

/** The file's lines from `start` up to `end`, and what takes their place. */
export interface Region {
  start: number;
  end: number;
  lines: string[];
  /** An indentation in the snippet, and what it is in the file. */
  indents: [from: string, to: string];
}

interface Reading extends Region {
  /** Compared in order. The greater is the likelier. */
  rank: number[];
}

const MOST_STARTS = 50;
/** Beyond the block that it starts in, a region may hold only this many more dropped lines than the passage has. */
const SPARE_LINES = 3;
const DECLARATION =
  /^(?:[\w-]+ )*(?:function\*?|def|fn|func|fun|class|interface|struct|enum|type|const|let|var|val) [\w$]+/;
const METHOD = /^(?!(?:if|else|for|while|switch|catch|with|return)\b)[\w$<>[\] ]+(?=\(.*\).*\{$)/;

/**
 * The lines that a passage says again in other words: from its first line that the file knows, to its last. Undefined
 * when there is no such place, or two that are as likely. `previous` is where the passage before it went.
 */
export function findRestated(file: string[], passage: Passage, previous?: Region): Region | undefined {
  const from = previous?.end ?? 0;
  const places = placesOf(file, from);
  const lines = previous ? shift(passage.lines, ...previous.indents) : passage.lines;
  const outermost = indentOf(lines[0]!).length;

  for (const [head, line] of lines.entries()) {
    const isAnchor = saysSomething(line) ? indentOf(line).length <= outermost : head === 0 && previous !== undefined;
    if (!isAnchor) continue;
    const starts = (places.get(line.trim()) ?? places.get(nameOf(line) ?? '') ?? [])
      .filter((start) => !previous || indentOf(file[start]!) === indentOf(line))
      .slice(0, saysSomething(line) ? MOST_STARTS : 1);
    if (starts.length === 0) continue;
    const [best, second] = starts.flatMap((start) => readFrom(file, start, passage, head) ?? []).sort(byRank);
    if (best && second && !previous && byRank(best, second) === 0) return undefined;
    if (best) return { ...best, start: startOfLead(file, best.start, best.lines.slice(0, head), from) };
    if (head > 0) return undefined;
  }
  return undefined;
}

/** The lines before an anchor may be in the file too, as a documentation comment often is, and must not come twice. */
function startOfLead(file: string[], anchor: number, lead: string[], from: number): number {
  const texts = lead.map((line) => line.trim());
  for (let index = anchor - 1; index >= from && texts.length > 0; index--) {
    const text = file[index]!.trim();
    if (text === texts[0]) return index;
    if (!texts.includes(text) && !text.startsWith('*')) break;
  }
  return anchor;
}

/** For a file with no line to go by at its outermost level, as in JSON. */
export function restatesWhole(file: string[], lines: string[]): boolean {
  const own = file.filter((line) => !isBlank(line));
  if (own[0] !== lines[0] || own.at(-1) !== lines.at(-1) || saysSomething(lines[0]!)) return false;
  const bare = (line: string) => line.trim().replace(/,$/, '');
  const restated = new Set(lines.map(bare));
  const worded = own.filter(saysSomething);
  return worded.filter((line) => restated.has(bare(line))).length * 2 > worded.length;
}

/** The likeliest region that starts at this line, which is the passage's line `head`. */
function readFrom(file: string[], start: number, passage: Passage, head: number): Reading | undefined {
  const indents: Region['indents'] = [indentOf(passage.lines[head]!), indentOf(file[start]!)];
  const lines = shift(passage.lines, ...indents);
  const depth = indents[1].length;
  const shallowest = lines.reduce((least, line) => (isBlank(line) ? least : Math.min(least, depthOf(line))), depth);
  const positions = new Map(lines.map((line, position) => [line.trimEnd(), position]));
  const unused = tally(lines.slice(head + 1));
  const size = lines.filter(saysSomething).length;
  const braces = lines.reduce((sum, line) => sum + bracesIn(line), 0);
  // A placeholder inside the block stands for the rest of it, so the passage may end with lines that are all new.
  const endsInside = passage.gapIndent !== undefined && passage.gapIndent.length > indents[0].length;
  const isSuite = !endsInside && lines[head]!.trimEnd().endsWith(':') && depthOf(lines.at(-1)!) > depth;

  let best: Reading | undefined;
  let [kept, dropped, open, isPastBlock] = [1, 0, 0, false];
  for (let index = start; index < file.length; index++) {
    const line = file[index]!;
    if (isBlank(line)) continue;
    if (depthOf(line) < shallowest) break;
    if (index > start && saysSomething(line)) {
      const left = unused.get(line.trim()) ?? 0;
      unused.set(line.trim(), left - 1);
      if (left > 0) kept++;
      else dropped++;
      isPastBlock ||= depthOf(line) <= depth && /^[^)\]}]/.test(line.trim());
    }
    if (isPastBlock && dropped > size + SPARE_LINES) break;
    open += bracesIn(line);

    const endsSuite = isSuite && depthOf(line) > depth && depthAfter(file, index) <= depth;
    const tail = endsSuite ? lines.length - 1 : index === start ? head : (positions.get(line.trimEnd()) ?? -1);
    const isAnchored = head === 0 && tail === lines.length - 1;
    const isEvident = hasGap(passage) || isAnchored || kept * 2 > size;
    if (tail < head || !isEvident || (open !== braces && !isAnchored)) continue;
    const rank = [Number(open === braces), endsInside ? 0 : tail, kept - dropped, tail];
    const reading = { start, end: index + 1, lines, indents, rank };
    if (!best || byRank(reading, best) < 0) best = reading;
  }
  return best;
}

/** Where each line is, by its text and by the name that it declares. */
function placesOf(file: string[], from: number): Map<string, number[]> {
  const places = new Map<string, number[]>();
  for (let index = from; index < file.length; index++) {
    for (const key of [file[index]!.trim(), nameOf(file[index]!)]) {
      if (key && !places.get(key)?.push(index)) places.set(key, [index]);
    }
  }
  return places;
}

/** Lets a declaration be found when its parameters or its value have changed. No line equals such a key. */
function nameOf(line: string): string | undefined {
  const text = line.trim();
  const name = text.length < 300 && (DECLARATION.exec(text) ?? METHOD.exec(text))?.[0];
  return name ? `\n${name}` : undefined;
}

function byRank(a: Reading, b: Reading): number {
  return a.rank.map((value, position) => b.rank[position]! - value).find(Boolean) ?? 0;
}

function tally(lines: string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const line of lines) counts.set(line.trim(), (counts.get(line.trim()) ?? 0) + 1);
  return counts;
}

function saysSomething(line: string): boolean {
  return /[\p{L}\p{N}]/u.test(line);
}

function bracesIn(line: string): number {
  return line.split('{').length - line.split('}').length;
}

function depthOf(line: string): number {
  return indentOf(line).length;
}

function depthAfter(file: string[], index: number): number {
  let next = index + 1;
  while (next < file.length && isBlank(file[next]!)) next++;
  return depthOf(file[next] ?? '');
}
