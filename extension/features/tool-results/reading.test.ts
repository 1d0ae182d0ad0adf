import { describe, expect, test } from 'vitest';
import { estimateTokens } from '../../../shared/tokens';
import { Conversation } from '../../core/agent/conversation';
import { forkLog } from '../../core/chat/fork';
import { read } from '../../testing/chat-rig';
import { excerptAround, pageOf } from './excerpts';
import { call, numbered, parsePage, resultsRig } from './testing/rig';

const LOG = numbered(3500);

test('pages add up to the whole text, never split a character, and stay within the cap', () => {
  const text = 'aé語😀\n'.repeat(700);
  for (const [limit, cap] of [
    [1, 256],
    [2, 256],
    [7, 256],
    [Infinity, 256],
    [Infinity, 257],
    [1e30, 258],
  ]) {
    const pages = [];
    for (let offset = 0; offset < text.length; offset += pages.at(-1).length) {
      const { start, end } = pageOf(text, offset, limit, cap);
      pages.push(text.slice(start, end));
    }
    expect(pages.join('')).toBe(text);
    expect(pages.filter((page) => !page.isWellFormed() || estimateTokens(page) > cap)).toEqual([]);
  }
  expect(pageOf('😀😀', 1, 2, 256)).toEqual({ start: 0, end: 2 });
});

test.each([256, 20_000])('under a cap of %s, an excerpt holds its match and at most 2,048 characters', (cap) => {
  for (const filler of ['x', '語', '😀']) {
    const text = `${filler.repeat(3000)}needle${filler.repeat(3000)}`;
    const at = text.indexOf('needle');
    const { start, end } = excerptAround(text, { start: at, end: at + 6 }, cap);
    const excerpt = text.slice(start, end);
    expect(excerpt).toContain(`${filler}needle${filler}`);
    expect([excerpt.length <= 2048, estimateTokens(excerpt) <= cap, excerpt.isWellFormed()]).toEqual([
      true,
      true,
      true,
    ]);
  }
});

test('a read follows nextOffset to the end, and is complete only when it holds everything', async () => {
  const { store, result, capabilities } = await resultsRig({ log: LOG });
  const ref = await store('log');
  const first = parsePage(await result('context_read_result', { ref, limit: 1e20 }));
  expect(first).toMatchObject({ ref, start: 0, end: 60_000, nextOffset: 60_000, complete: false });
  const second = parsePage(await result('context_read_result', { ref, offset: first.nextOffset }));
  expect(second).toMatchObject({ nextOffset: null, complete: false });
  expect(first.text + second.text).toBe(LOG);
  capabilities.results = { isBounded: true, maxTokens: 30_000 };
  expect(parsePage(await result('context_read_result', { ref }))).toMatchObject({ complete: true, text: LOG });
});

test('a search is literal and case-sensitive, and finds overlapping matches', async () => {
  const { store, results } = await resultsRig({ log: `${LOG}a.a.a` });
  const ref = await store('log');
  const search = (query, offset?) => call('context_search_result', { ref, query, offset });
  const at = LOG.length;
  const found = await results([search('a.a'), search('a.a', at + 1), search('a.a', at + 3), search('LINE')]);
  expect(found.map(parsePage)).toMatchObject([
    { match: { start: at, end: at + 3 }, nextOffset: at + 1, text: expect.stringMatching(/loga\.a\.a$/) },
    { match: { start: at + 2 } },
    { match: null, nextOffset: null },
    { match: null },
  ]);
});

test('bad arguments get guidance for their field', async () => {
  const { store, results } = await resultsRig({ log: LOG });
  const ref = await store('log');
  const cases = [
    [{ ref, offset: -1 }, 'offset is a whole number'],
    [{ ref, offset: 1e9 }, `this result has ${LOG.length} characters`],
    [{ ref, limit: 0 }, 'limit is a length'],
    [{ ref, limit: 1.5 }, 'limit is a length'],
    [{ ref, full: true, offset: 0 }, 'full cannot go with offset or limit'],
    [{ ref: 'log' }, 'A path or a URL is not a ref'],
    [{ ref: 'result-1-00000000' }, 'no stored result'],
  ];
  const errors = await results(cases.map(([input]) => call('context_read_result', input)));
  expect(errors).toEqual(cases.map(([, guidance]) => expect.stringContaining(guidance)));
});

test('references outlast compaction, a reload and a fork, and no other chat can use them', async () => {
  const { store, result, chat, chats, afterCrash, messages } = await resultsRig({ log: LOG });
  const ref = await store('log');
  const { rowCount } = chat.log.state;
  chat.log.append({ type: 'checkpoint', row: rowCount, keepFrom: rowCount, summary: 'A log was read.' });
  const fork = await chats.get(crypto.randomUUID());
  await forkLog(chat.log, rowCount, fork.log);
  const stranger = await chats.get(crypto.randomUUID());
  expect(await result('context_read_result', { ref }, stranger)).toContain('no stored result');
  expect(parsePage(await result('context_list_results', {}, stranger)).total).toBe(0);
  expect(parsePage(await result('context_read_result', { ref, limit: 6 }, fork)).text).toBe('line 0');

  const reopened = await afterCrash();
  const listing = parsePage(await result('context_list_results', {}, reopened));
  expect(JSON.stringify(messages())).not.toContain('Stored as');
  expect(listing).toMatchObject({ total: 1, nextOffset: null, text: expect.stringMatching(`^${ref}: .*files_read`) });
  expect(parsePage(await result('context_read_result', { ref, limit: 6 }, reopened)).text).toBe('line 0');
});

test('a long list comes in pages, newest first', async () => {
  const { results, result, capabilities } = await resultsRig({ log: numbered(100) });
  capabilities.results = { isBounded: true, maxTokens: 256 };
  await results(Array.from({ length: 6 }, () => read('log')));
  const first = parsePage(await result('context_list_results', {}));
  const second = parsePage(await result('context_list_results', { offset: first.nextOffset }));
  expect(`${first.text}\n${second.text}`.match(/(?<=^result-)\d+/gm)).toEqual(['6', '5', '4', '3', '2', '1']);
  expect(second.nextOffset).toBeNull();
});

describe('a full read', () => {
  test.each([
    [undefined, /context window is not known\. Read it in pages/],
    [26_000, /takes about \d+ tokens, and the context has \d+ free\. Read it in pages/],
  ])('is refused with %s usable tokens', async (usable, guidance) => {
    const { store, result } = await resultsRig({ log: LOG }, usable);
    expect(await result('context_read_result', { ref: await store('log'), full: true })).toMatch(guidance);
  });

  test('goes whole where it fits', async () => {
    const { store, result } = await resultsRig({ log: LOG }, 32_000);
    const page = parsePage(await result('context_read_result', { ref: await store('log'), full: true }));
    expect(page).toMatchObject({ complete: true, nextOffset: null, text: LOG });
  });

  test('is taken back, for good, when context that came later leaves no room', async () => {
    const rig = await resultsRig({ log: LOG, small: 'small' }, 40_000);
    const { store, results, capabilities, server, messages, say, afterCrash } = rig;
    const ref = await store('log');
    const advice = { key: 'advice', text: 'advice '.repeat(6000) };
    capabilities.contextSources = [async () => (server.requests.length > 2 ? [advice] : [])];
    const [full, other] = await results([call('context_read_result', { ref, full: true }), read('small')]);
    expect(full).toContain('no longer fits in the context');
    expect(other).toBe('small');

    const before = messages();
    server.reply({ text: 'Yes.' });
    await say('Still there?', await afterCrash());
    expect(messages().slice(0, before.length)).toEqual(before);
  });

  test('that is taken back after a steering message leaves that message in place at a cut', async () => {
    const { store, chat } = await resultsRig({ log: LOG }, 40_000);
    await store('log');
    const row = chat.log.state.rowCount;
    chat.log.append({ type: 'user', row, text: 'Steer', attachments: [] });
    chat.log.append({ type: 'result-withheld', row: 1 });
    chat.log.append({ type: 'checkpoint', row: row + 1, keepFrom: row, summary: 'A log was read.' });
    expect((await Conversation.load(chat.log)).openQuestion).toBe('Steer');
  });

  test('of two that fit only alone, the first is sent', async () => {
    const { store, results } = await resultsRig({ log: LOG }, 40_000);
    const full = call('context_read_result', { ref: await store('log'), full: true });
    const [first, second] = await results([full, full]);
    expect(parsePage(first).text).toBe(LOG);
    expect(second).toMatch(/Read it in pages/);
  });
});
