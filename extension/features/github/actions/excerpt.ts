import type { LogLine } from '../../../../shared/github-actions';
import { escapeRegExp } from '../../../../shared/literal-text';
import { estimateTokens } from '../../../../shared/tokens';
import { head } from '../../../core/text';
import { characterEnd } from '../../../core/token-slices';
import { DEFAULT_LINES, MOST_CHARACTERS, MOST_LINE_CHARACTERS } from './limits';
import { isErrorLine } from './log-text';

const NARROWEST_WINDOW = 60;

export interface ExcerptRequest {
  /** Literal, in any case. Only the lines that hold it are taken. */
  query?: string;
  /** Without it and without a query, the excerpt is the log's end. */
  startLine?: number;
  /** Where the log is taken to end. */
  endLine?: number;
  maxLines?: number;
  lineCharacters?: number;
  /** The room for the lines as `formatLine` writes them. */
  tokens?: number;
}

export interface Excerpt {
  lines: LogLine[];
  /** With a query: the matching lines from `startLine` on, shown or not. */
  matchCount?: number;
  /** Where to go on, if more lines or matches follow. */
  nextStartLine?: number;
  /** The limit on characters or tokens ended it, and not `maxLines`. */
  isFull: boolean;
}

export function excerptOf(log: string[], request: ExcerptRequest): Excerpt {
  const { query, startLine, endLine = log.length, maxLines = DEFAULT_LINES } = request;
  // Lowering the case of a line could change its length, and so its columns.
  const pattern = query ? new RegExp(escapeRegExp(query), 'iu') : undefined;
  const candidates: number[] = [];
  for (let number = startLine ?? 1; number <= Math.min(endLine, log.length); number++)
    if (!pattern || pattern.test(log[number - 1]!)) candidates.push(number);

  const isTail = !pattern && startLine === undefined;
  const wanted = isTail ? candidates.slice(-maxLines).toReversed() : candidates.slice(0, maxLines);
  const lines = takeWithinLimits(wanted, request, (number, width) => lineOf(log[number - 1]!, number, width, pattern));
  return {
    lines: isTail ? lines.toReversed() : lines,
    matchCount: pattern && candidates.length,
    nextStartLine: isTail ? undefined : candidates[lines.length],
    isFull: lines.length < wanted.length,
  };
}

export function formatLine({ number, text, window }: LogLine): string {
  if (!window) return `${number}: ${text}`;
  const facts = Object.entries(window).map(([name, value]) => `${name}=${value}`);
  return `${number} [${facts.join(' ')}]: ${text}`;
}

function takeWithinLimits(
  numbers: number[],
  { lineCharacters = MOST_LINE_CHARACTERS, tokens = Infinity }: ExcerptRequest,
  read: (number: number, width: number) => LogLine,
): LogLine[] {
  const lines: LogLine[] = [];
  let characters = MOST_CHARACTERS;
  for (const number of numbers) {
    let width = lineCharacters;
    let line = read(number, width);
    // The first line is always given, however narrowly, so that paging gets on.
    while (lines.length === 0 && tokensOf(line) > tokens && width > NARROWEST_WINDOW)
      line = read(number, (width = Math.max(Math.floor(width * 0.8), NARROWEST_WINDOW)));
    characters -= line.text.length;
    tokens -= tokensOf(line);
    if (lines.length > 0 && (characters < 0 || tokens < 0)) break;
    lines.push(line);
  }
  return lines;
}

function tokensOf(line: LogLine): number {
  return estimateTokens(`${formatLine(line)}\n`);
}

/** At most `width` units of a line, around its first match, which is kept whole. No character is split. */
function lineOf(whole: string, number: number, width: number, pattern: RegExp | undefined): LogLine {
  const found = pattern?.exec(whole);
  const [matchStart, matchLength] = found ? [found.index, found[0].length] : [0, 0];
  const room = Math.max(width, matchLength);
  const centred = matchStart - Math.floor((room - matchLength) / 2);
  const start = characterEnd(whole, Math.max(Math.min(centred, whole.length - room), 0));
  const text = whole.length - start <= room ? whole.slice(start) : head(whole.slice(start), room);
  const end = start + text.length;
  const line: LogLine = { number, text };
  if (text.length < whole.length)
    line.window = { startColumn: start + 1, endColumn: end, omittedBefore: start, omittedAfter: whole.length - end };
  if (found) line.match = [matchStart - start, matchStart - start + matchLength];
  if (isErrorLine(whole)) line.isError = true;
  return line;
}
