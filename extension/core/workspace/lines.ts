import { estimateTokens } from '../../../shared/tokens';
import { head } from '../text';

const MAX_LINE_CHARACTERS = 2000;

/** Every kind of line ending becomes `\n`. */
export function normalizeLineEndings(text: string): string {
  return text.replace(/\r\n?/g, '\n');
}

/** Lines without their endings. A final ending starts no further line. */
export function splitLines(text: string): string[] {
  const lines = normalizeLineEndings(text).split('\n');
  if (lines.at(-1) === '') lines.pop();
  return lines;
}

export interface Page {
  /** Each line as `12|text`. Models copy a tab there into their edits. */
  text: string;
  /** The number of the last line in `text`. */
  end: number;
  hasCutLines: boolean;
}

/** Numbers the lines from `start` to `end`, counted from 1, as far as they fit. `maxTokens` lets the first one through. */
export function pageOfLines(
  lines: string[],
  start: number,
  end: number,
  maxCharacters: number,
  maxTokens: number = Infinity,
): Page {
  const numbered: string[] = [];
  let size = 0;
  let tokens = 0;
  let hasCutLines = false;
  for (const line of lines.slice(start - 1, end)) {
    const shown = head(line, MAX_LINE_CHARACTERS);
    const cut = line.length - shown.length;
    const entry = `${start + numbered.length}|${shown}${cut ? `… [line cut: ${cut} more characters]` : ''}`;
    size += entry.length + 1;
    tokens += estimateTokens(`${entry}\n`);
    if (size > maxCharacters || (tokens > maxTokens && numbered.length > 0)) break;
    numbered.push(entry);
    hasCutLines ||= cut > 0;
  }
  return { text: numbered.join('\n'), end: start + numbered.length - 1, hasCutLines };
}

/** What a result's cap leaves for the lines, beside a heading that names `path` and the notes on paging. */
export function roomForLines(maxResultTokens: number | undefined, path: string): number {
  return (maxResultTokens ?? Infinity) - estimateTokens(path) - 100;
}
