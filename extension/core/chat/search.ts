import type { ChatMatch } from '../../../shared/chats';
import { findPattern } from '../../../shared/literal-text';
import type { Row, RowMatches } from '../../../shared/rows';
import type { ChatLog } from '../log/chat-log';
import { oneLine } from '../text';
import { readRowsBack } from './read-rows';

export const MOST_MATCHES: number = 500;

const EXCERPT_LENGTH = 120;
const EXCERPT_LEAD = 24;

/**
 * The marks that can lie between two words of a sentence, and the code in which they are no marks. A parser would be too
 * slow for a whole chat. Each scan is bounded, or ends where the next could start, so the cost is linear.
 */
const MARKUP = new RegExp(
  [
    /(^[ \t>]*(?:[-*+] |\d+\. )?(`{3,}(?=[^`\n]*$)|~{3,})[^]*?(?:^[ \t>]*\2|(?![^])))/, // A fenced block
    /`([^`\n]+)`|`` ?([^\n]{1,200}?) ?``/, // Inline code
    /\\([!-/:-@[-`{-~])/, // An escape
    /\[(?=[^[\]\n]*\]\()|\]\([^()\n]*\)/, // Each side of a link's text
    /~~|(?<![\s*])\*{1,3}|\*{1,3}(?![\s*])/,
    /(?<![\p{L}\p{N}_])_{1,3}(?=[^\s_])|(?<=[^\s_])_{1,3}(?![\p{L}\p{N}_])/u, // Underscores, but not within a word
  ]
    .map(({ source }) => source)
    .join('|'),
  'gmu',
);

/** Finds a literal text, in any case, among the rows before `before`. */
export async function findInChat(
  log: ChatLog,
  query: string,
  signal: AbortSignal,
  before?: number,
): Promise<RowMatches> {
  const pattern = findPattern(query);
  const matches: RowMatches['matches'] = [];
  for await (const [row, found] of readRowsBack(log, before)) {
    signal.throwIfAborted();
    const count = Math.max(...textsOf(found).map((text) => text.match(pattern)?.length ?? 0));
    if (!count) continue;
    if (matches.length === MOST_MATCHES) return { matches, hasMore: true };
    matches.push({ row, count });
  }
  return { matches, hasMore: false };
}

export async function findLatest(
  log: ChatLog,
  query: string,
  signal: AbortSignal,
): Promise<Omit<ChatMatch, 'chatId'> | undefined> {
  const pattern = findPattern(query);
  for await (const [row, found] of readRowsBack(log)) {
    signal.throwIfAborted();
    const text = textsOf(found).find((each) => each.search(pattern) >= 0);
    if (text === undefined) continue;
    const start = Math.max(text.search(pattern) - EXCERPT_LEAD, 0);
    return { row, excerpt: (start > 0 ? '…' : '') + oneLine(text.slice(start), EXCERPT_LENGTH).toWellFormed() };
  }
  return undefined;
}

/** A reply is searched as it reads, and as it was written. */
function textsOf(row: Row): string[] {
  return row.kind === 'reply' ? [withoutMarks(row.answer), row.answer] : [textOf(row)];
}

function withoutMarks(markdown: string): string {
  return markdown.replace(
    MARKUP,
    (_match, block, _fence, code, longCode, escaped) => block ?? code ?? longCode ?? escaped ?? '',
  );
}

/** What the reader sees of a row without opening anything. */
function textOf(row: Row): string {
  switch (row.kind) {
    case 'user':
      return row.text;
    case 'tool':
      return `${row.title} ${row.summary ?? ''}`;
    case 'notice':
      return row.notice.title;
    default:
      return '';
  }
}
