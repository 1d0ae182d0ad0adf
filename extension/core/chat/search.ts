import type { ChatMatch } from '../../../shared/chats';
import type { Row, RowMatches } from '../../../shared/rows';
import type { ChatLog } from '../log/chat-log';
import { oneLine } from '../text';
import { readRowsBack } from './read-rows';

export const MOST_MATCHES: number = 500;

const EXCERPT_LENGTH = 120;
const EXCERPT_LEAD = 24;

/** Finds a literal text, in any case, among the rows before `before`. */
export async function findInChat(
  log: ChatLog,
  query: string,
  signal: AbortSignal,
  before?: number,
): Promise<RowMatches> {
  const pattern = patternFor(query);
  const matches: RowMatches['matches'] = [];
  for await (const [row, found] of readRowsBack(log, before)) {
    signal.throwIfAborted();
    const count = textOf(found).match(pattern)?.length;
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
  const pattern = patternFor(query);
  for await (const [row, found] of readRowsBack(log)) {
    signal.throwIfAborted();
    const text = textOf(found);
    const at = text.search(pattern);
    if (at < 0) continue;
    const start = Math.max(at - EXCERPT_LEAD, 0);
    return { row, excerpt: (start > 0 ? '…' : '') + oneLine(text.slice(start), EXCERPT_LENGTH).toWellFormed() };
  }
  return undefined;
}

function patternFor(query: string): RegExp {
  return new RegExp(query.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'), 'giu');
}

/** What the reader sees of a row without opening anything. */
function textOf(row: Row): string {
  switch (row.kind) {
    case 'user':
      return row.text;
    case 'reply':
      return row.answer;
    case 'tool':
      return `${row.title} ${row.summary ?? ''}`;
    case 'notice':
      return row.notice.title;
    default:
      return '';
  }
}
