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

async function replyOf(text: string) {
  const log = await chatOf();
  log.append({ type: 'reply-text', row: 0, channel: 'answer', text });
  await log.flush();
  return log;
}

test.each([
  ['before the **second** build', 'before the second build', 1],
  ['before the **second** build', 'the **second', 1],
  ['run `npm test` _twice_, ~~not~~ ***once***', 'run npm test twice, not once', 1],
  ['type `` a`b `` or `__init__` now', 'type a`b or __init__ now', 1],
  ['see [the *manual*](https://example.com/a) first', 'see the manual first', 1],
  ['see [the manual](https://example.com/a)', 'example.com', 1],
  ['one \\* two,\nthree', 'one * two, three', 1],
  ['a **b**, a b and `a` b', 'a b', 3],
  ['step4_5', 'step45', 0],
  ['2 * 3', '2  3', 0],
  ['```js\na*b\n```\n\n*a*b', 'ab', 1],
])('in the reply %j, finds %j %i times', async (text, query, count) => {
  const { matches } = await findInChat(await replyOf(text), query, signal);
  expect(matches[0]?.count ?? 0).toBe(count);
});

test('a reply that loops on marks is searched to its end', async () => {
  const loops = ['*', '_', '[', '](', '`` ', ' >', '\\\\', '1'].map((mark) => mark.repeat(100_000));
  const log = await replyOf([...loops, 'the **very** end'].join('x\n'));
  expect(await findLatest(log, `${'*'.repeat(40)}!`, signal)).toBeUndefined();
  expect(await findLatest(log, 'the very end', signal)).toMatchObject({ row: 0 });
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
