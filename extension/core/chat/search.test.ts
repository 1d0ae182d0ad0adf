import { expect, test } from 'vitest';
import { tempStorage } from '../../testing/temp-storage';
import { ChatLog } from '../log/chat-log';
import { findInChat, findLatest, MOST_MATCHES } from './search';

const { signal } = new AbortController();

async function chatOf(...texts: string[]) {
  const log = await ChatLog.open(tempStorage().storage, 'c');
  for (const [row, text] of texts.entries()) log.append({ type: 'user', row, text, attachments: [] });
  await log.flush();
  return log;
}

test('finds a literal in any case, past a preview’s end and across the pieces of a stream', async () => {
  const log = await chatOf('A.b(Ü) a.b(ü)', 'axb(ü)', `${'x'.repeat(50_000)}a.b(ü)`);
  for (const text of ['So a.', 'b(ü).']) {
    log.append({ type: 'reply-text', row: 3, channel: 'answer', text });
    await log.flush();
  }
  expect(await findInChat(log, 'a.b(ü)', signal)).toEqual({
    matches: [
      { row: 3, count: 1 },
      { row: 2, count: 1 },
      { row: 0, count: 2 },
    ],
    hasMore: false,
  });
});

test('many matches come in pages that leave none out', async () => {
  const log = await chatOf(...Array.from({ length: MOST_MATCHES + 20 }, () => `hit ${'x'.repeat(500)}`));
  const first = await findInChat(log, 'hit', signal);
  const rest = await findInChat(log, 'hit', signal, first.matches.at(-1)!.row);
  expect([first.hasMore, rest.hasMore]).toEqual([true, false]);
  expect([...first.matches, ...rest.matches].map(({ row }) => row).reverse()).toEqual([...Array(520).keys()]);
});

test('the latest match comes with the words around it', async () => {
  const log = await chatOf('tide', `${'word '.repeat(50)}the tide\nturns`, 'none');
  expect(await findLatest(log, 'tide', signal)).toEqual({ row: 1, excerpt: '…word word word word the tide turns' });
  await expect(findLatest(log, 'tide', AbortSignal.abort())).rejects.toThrow('aborted');
});
