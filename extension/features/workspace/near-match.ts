import { wholeLinesOf } from '../../core/edits/hunks';
import { diffLines } from '../../core/edits/line-diff';
import type { Span } from '../../core/edits/replace';
import { normalizeLineEndings, pageOfLines, splitLines } from '../../core/workspace/lines';

const MAX_HINT_CHARACTERS = 3000;
/** The likeliest first. */
const TAB_WIDTHS = [4, 2, 8, 3];

export interface NearMatch {
  span: Span;
  /** The new text, indented as the file is. */
  replacement: string;
  line: number;
}

/** How the model's indentation relates to the file's. */
interface Fit {
  tabWidth: number;
  shift: number;
}

/** The only run of whole lines that differs from `oldText` in trailing blanks, the kind of indentation or an even shift. */
export function findNearMatch(text: string, oldText: string, newText: string): NearMatch | undefined {
  const lines = wholeLinesOf(text);
  const wanted = splitLines(oldText);
  const first = oldText.trim() ? onlyPlaceOf(wanted, lines) : undefined;
  if (first === undefined) return undefined;

  const whole = lines.slice(first, first + wanted.length).join('');
  // An edit of the indentation that was made already would shift the lines a second time.
  if (splitLines(whole).join('\n') === splitLines(newText).join('\n')) return undefined;
  const takesEnding = /[\r\n]$/.test(oldText);
  const matched = takesEnding ? whole : whole.replace(/\r?\n$|\r$/, '');
  const lacksEnding = takesEnding && !/[\r\n]$/.test(whole);
  const given = normalizeLineEndings(newText)
    .replace(lacksEnding ? /\n$/ : /^/, '')
    .split('\n');
  const indented = reindent(splitLines(whole), wanted, given, lines);
  const start = lines.slice(0, first).join('').length;
  return (
    indented && { span: { start, end: start + matched.length }, replacement: indented.join('\n'), line: first + 1 }
  );
}

/** Shows the place that holds the longest line of a text that did not match as a whole. */
export function closestLines(text: string, oldText: string): string {
  const lines = splitLines(text);
  const wanted = splitLines(oldText).map((line) => line.replace(/^\d+\|/, '').trim());
  const longest = wanted.filter(Boolean).toSorted((a, b) => b.length - a.length);
  for (const line of longest.slice(0, 10)) {
    const found = lines.findIndex((candidate) => candidate.includes(line));
    if (found === -1) continue;
    const start = Math.max(1, found + 1 - wanted.indexOf(line));
    const page = pageOfLines(lines, start, start + wanted.length, MAX_HINT_CHARACTERS);
    return `Copy it exactly, with its tabs and spaces and without line numbers. The closest lines are:\n${page.text}`;
  }
  return 'Read the file, then copy the text exactly.';
}

function onlyPlaceOf(wanted: string[], lines: string[]): number | undefined {
  const bare = (some: string[]) => `\n${some.map((line) => line.trim()).join('\n')}\n`;
  const [all, part] = [bare(lines), bare(wanted)];
  const at = all.indexOf(part);
  return at === -1 || all.includes(part, at + 1) ? undefined : all.slice(0, at).split('\n').length - 1;
}

function reindent(found: string[], wanted: string[], given: string[], file: string[]): string[] | undefined {
  const evenly = fitOf(found, wanted, given);
  // Models often start at the first word, and indent only the lines after it.
  const startsAtWord = !evenly && wanted.length > 1 && !indentOf(wanted[0]);
  const fit = startsAtWord ? fitOf(found.slice(1), wanted.slice(1), given.slice(1)) : evenly;
  if (!fit || (startsAtWord && fit.shift !== 0)) return undefined;

  const isIndented = (line: string) => /^(\t| {2})\s*\S/.test(line);
  const usesTabs = (found.find(isIndented) ?? file.find(isIndented) ?? given.find(isIndented))?.startsWith('\t');
  const isIndentedAlike = wanted.every((line, index) => !line.trim() || indentOf(line) === indentOf(found[index]));
  const kept = keptLines(wanted, given);
  return given.map((line, index) => {
    const own = found[kept.get(index) ?? -1];
    if (own !== undefined || !line.trim()) return own ?? '';
    if (isIndentedAlike) return line;
    const body = line.slice(indentOf(line).length);
    if (startsAtWord && index === 0 && body === line) return indentOf(found[0]) + body;
    const width = widthOf(line, fit.tabWidth) + fit.shift;
    const tabs = usesTabs ? Math.floor(width / fit.tabWidth) : 0;
    return '\t'.repeat(tabs) + ' '.repeat(width - tabs * fit.tabWidth) + body;
  });
}

function fitOf(found: string[], wanted: string[], given: string[]): Fit | undefined {
  const filled = given.filter((line) => line.trim());
  const fits = TAB_WIDTHS.flatMap((tabWidth) => {
    const [shift, another] = new Set(
      wanted.flatMap((line, index) => (line.trim() ? widthOf(found[index], tabWidth) - widthOf(line, tabWidth) : [])),
    );
    if (shift === undefined || another !== undefined) return [];
    const widths = filled.map((line) => widthOf(line, tabWidth) + shift);
    const isOnTabStops = widths.every((width) => width % tabWidth === 0);
    const rank = 2 * Number(isOnTabStops) + Number(shift === 0);
    return widths.some((width) => width < 0) ? [] : { tabWidth, shift, rank };
  });
  return fits.toSorted((a, b) => b.rank - a.rank)[0];
}

/** For each new line that the model left as it was, the position of the old one. */
function keptLines(wanted: string[], given: string[]): Map<number, number> {
  const kept = new Map<number, number>();
  let [from, to] = [0, 0];
  // What follows a final line ending is no line.
  for (const { sign, count } of diffLines(wanted, given.at(-1) ? given : given.slice(0, -1))) {
    for (let index = 0; index < count && sign === ' '; index++) kept.set(to + index, from + index);
    if (sign !== '+') from += count;
    if (sign !== '-') to += count;
  }
  return kept;
}

function indentOf(line = ''): string {
  return /^[ \t]*/.exec(line)?.[0] ?? '';
}

function widthOf(line: string | undefined, tabWidth: number): number {
  return indentOf(line).replaceAll('\t', ' '.repeat(tabWidth)).length;
}
