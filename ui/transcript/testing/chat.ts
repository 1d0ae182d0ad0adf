import { applyChange, type ReplyRow, type Row, type RowChange, type ToolRow } from '../../../shared/rows';
import { host } from '../../testing/host';

export const chatId = '3f0c7a52-6c1e-4b0e-9a57-0d6a1c2b3e4f';

export const user = (text: string): Row => ({ kind: 'user', text, attachments: [] });

export const reply = (answer: string, more?: Partial<ReplyRow>): Row => {
  return { kind: 'reply', answer, reasoning: '', state: 'complete', ...more };
};

export const tool = (more?: Partial<ToolRow>): Row => {
  return { kind: 'tool', tool: 'workspace/read_file', title: 'Read a.ts', state: 'completed', ...more };
};

/** The host's side of one opening of a chat: it answers for pages, and posts numbered batches. */
export function serveChat(rows: Row[]) {
  const pageRequests: unknown[] = [];
  let sequence = 0;

  host.handle({
    'chat/rows': (request) => {
      pageRequests.push(request);
      const start = request.start ?? Math.max(0, rows.length - request.count);
      return { sequence, rowCount: rows.length, start, rows: rows.slice(start, start + request.count) };
    },
  });

  function change(changes: RowChange[], { isLost = false } = {}) {
    for (const each of changes) rows[each.index] = applyChange(rows[each.index], each);
    sequence++;
    if (!isLost) host.notify('chat/rows', { chatId, sequence, rowCount: rows.length, changes });
  }

  return { rows, pageRequests, change, add: (row: Row) => change([{ op: 'set', index: rows.length, row }]) };
}
