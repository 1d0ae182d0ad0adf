import { estimateTokens } from '../../../../../shared/tokens';
import { startWithin } from '../../../../core/token-slices';

/** One line of a long text. A page that starts with it repeats its `heading`. */
export interface Line {
  text: string;
  heading?: string;
  /** It goes on from the one before, with no line break between them. */
  isFolded?: boolean;
}

export interface Page {
  text: string;
  /** Where the next page starts. Absent on the last. */
  next?: number;
}

/** A heading and its text. A page can end within a long line, so that all of it can be paged through. */
export function passage(heading: string, text: string = ''): Line[] {
  const fold = (line: string) =>
    (line.match(/.{1,1000}/gsu) ?? ['']).map((part, index) => ({ text: part, heading, isFolded: index > 0 }));
  return [{ text: heading }, ...(text.trim() ? text.split(/\r?\n/).flatMap(fold) : [])];
}

export function tokensOf(lines: Line[]): number {
  return lines.reduce((sum, { text }) => sum + estimateTokens(text) + 1, 0);
}

/** The whole lines from `offset` on that fit. There may be none. */
export function fitting(lines: Line[], offset: number, tokens: number): Page {
  const heading = lines[offset]?.heading;
  const start = heading === undefined ? [] : [`${heading} (continued)`];
  let left = tokens - estimateTokens(start.join(''));
  let end = offset;
  while (end < lines.length && (left -= tokensOf([lines[end]!])) >= 0) end++;
  const parts = lines.slice(offset, end).map((line, index) => (index === 0 || line.isFolded ? '' : '\n') + line.text);
  const text = [...start, ...(end > offset ? [parts.join('')] : [])].join('\n');
  return { text, next: end < lines.length ? end : undefined };
}

/** The same, but it always gets on: a line that is larger than a page is cut. */
export function pageOf(lines: Line[], offset: number, tokens: number): Page {
  if (offset > 0 && offset >= lines.length)
    throw new Error(`The offset is past the end: there are ${lines.length} lines.`);
  const page = fitting(lines, offset, tokens);
  if (page.next !== offset) return page;
  const text = `${startWithin(lines[offset]!.text, Math.max(tokens - 10, 10))}… [cut]`;
  return { text, next: offset + 1 < lines.length ? offset + 1 : undefined };
}

/** Equal shares of `tokens`, in which what a small part does not need goes to the larger ones. */
export function sharesOf(sizes: number[], tokens: number): number[] {
  const shares = [...sizes];
  const bySize = [...sizes.entries()].toSorted(([, one], [, other]) => one - other);
  let left = tokens;
  for (const [rank, [index, size]] of bySize.entries()) {
    left -= shares[index] = Math.min(size, Math.floor(left / (sizes.length - rank)));
  }
  return shares;
}
