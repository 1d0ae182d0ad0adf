import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { asksForSummary } from '../../../e2e/servers/summaries';
import { estimateTokens } from '../../../shared/tokens';
import { resultCap } from '../../core/agent/stored-results';
import { readToolDetails } from '../../core/chat/read-rows';
import { markUntrusted } from '../../core/untrusted';
import { read, tool } from '../../testing/chat-rig';
import { delegateTool } from '../subagents/delegate';
import { toolsOn } from '../workspace/testing/tools';
import { call, numbered, parsePage, refIn, resultsRig } from './testing/rig';

const LOG = numbered(6000);

test.each([
  [undefined, undefined, 20_000],
  [undefined, 200_000, 20_000],
  [undefined, 16_000, 3000],
  [undefined, 4500, 256],
  [1000, 200_000, 1000],
  [50_000, 104_000, 25_000],
])('with the setting at %s and a window of %s, the cap is %s', (maxTokens, window, cap) => {
  const capabilities = { results: maxTokens && { isBounded: true, maxTokens } };
  expect(resultCap(capabilities, { window, reserve: 4000 })).toBe(cap);
});

test('a result of 20,000 tokens stays inline, and one byte more makes a reference with size, source and digest', async () => {
  const over = 'x'.repeat(60_001);
  const { results } = await resultsRig({ at: over.slice(1), over });
  const [inline, reference] = await results([read('at'), read('over')]);
  expect(inline).toBe(over.slice(1));
  const digest = createHash('sha256').update(over).digest('hex');
  expect(reference.split('\n')[0]).toBe(
    `[Stored as result-2-${digest.slice(0, 8)}: 60001 characters, about 20001 tokens, SHA-256 ${digest}, from files_read {"path":"over"}]`,
  );
  expect(estimateTokens(reference)).toBeLessThanOrEqual(2000);
});

test('a 40K result in an 8K window is capped on entry, leaves the task in place, and stays whole in the log', async () => {
  const { result, messages, chat, server } = await resultsRig({ log: LOG }, 7000);
  expect(estimateTokens(LOG)).toBeGreaterThan(40_000);
  const reference = await result('files_read', { path: 'log' });
  expect(estimateTokens(reference)).toBeLessThanOrEqual(1750);
  expect(reference).toMatch(/\nline 0 of[^]*left out from offset[^]*line 5999 of the log$/);
  expect(messages()).toContainEqual({ role: 'user', content: 'Go' });
  expect(estimateTokens(JSON.stringify(server.requests.at(-1).body))).toBeLessThan(7000);
  expect((await readToolDetails(chat.log, 1)).result).toBe(LOG);
  // The reference tells the model to use these.
  const offered = server.requests.map(({ body }) => body.tools.map((spec) => spec.function.name));
  expect(offered).toEqual([
    ['files_read'],
    ['files_read', 'context_list_results', 'context_read_result', 'context_search_result'],
  ]);
});

test('an emoji across any limit leaves every request well-formed and within the cap', async () => {
  const shifts = ['', 'a', 'ab', 'abc'];
  const texts = Object.fromEntries(
    shifts.map((shift) => [`${shift}${'😀'.repeat(60)}`, `${shift}${'😀'.repeat(900)}${shift}`]),
  );
  const { results, capabilities, server } = await resultsRig(texts);
  capabilities.results = { isBounded: true, maxTokens: 256 };
  for (const reference of await results(Object.keys(texts).map(read))) {
    expect(reference).toMatch(/😀\n\[… left out.*\n😀/u);
    expect(reference).not.toContain('\uFFFD');
    expect(estimateTokens(reference)).toBeLessThanOrEqual(256);
  }
  expect(server.rejections).toEqual([]);
});

test('a large failure is bounded too', async () => {
  const { result, capabilities } = await resultsRig({});
  capabilities.tools.push(tool('files/fail', 'read', () => Promise.reject(new Error(LOG))));
  const failure = await result('files_fail', { path: 'a' });
  expect(estimateTokens(failure)).toBeLessThan(2010);
  expect(parsePage(await result('context_read_result', { ref: refIn(failure), limit: 6 })).text).toBe('line 0');
});

test('a command’s reference uses the whole cap for its start and its end', async () => {
  const { result, capabilities } = await resultsRig({}, 20_000);
  const run = async () => ({ content: LOG, showsEnds: true });
  capabilities.tools.push({ ...tool('files/run', 'read', String), prepare: async () => ({ title: 'Run', run }) });
  const tokens = estimateTokens(await result('files_run', { path: 'a' }));
  expect(tokens).toBeGreaterThan(4900);
  expect(tokens).toBeLessThanOrEqual(5000);
});

test('any part of a web page is fenced as untrusted', async () => {
  const { result } = await resultsRig({ page: markUntrusted(LOG) });
  const ref = refIn(await result('files_read', { path: 'page' }));
  const { text } = parsePage(await result('context_read_result', { ref, offset: 5000, limit: 50 }));
  expect(text).toMatch(/\n<(untrusted-\w+)>\n[^]{50}\n<\/\1>$/);
});

test('a part of a server’s result is not said to come from a page', async () => {
  const { result } = await resultsRig({ log: markUntrusted(LOG, 'the MCP server sky') });
  const reference = await result('files_read', { path: 'log' });
  const part = await result('context_read_result', { ref: refIn(reference), offset: 5000, limit: 50 });
  for (const text of [reference, part]) {
    expect(text).toContain('comes from a third party');
    expect(text).not.toContain('the page');
  }
});

test('switching bounds off sends stored results whole, and on again restores only their references', async () => {
  const { results, result, store, capabilities, messages } = await resultsRig({ log: LOG });
  const sentWhole = () => messages().flatMap(({ role, content }) => (role === 'tool' ? content === LOG : []));
  const ref = await store('log');
  capabilities.results = { isBounded: false, maxTokens: 20_000 };
  await results([read('log')]);
  expect(sentWhole()).toEqual([true, true]);
  expect(parsePage(await result('context_read_result', { ref, limit: 4 })).text).toBe('line');
  capabilities.results = undefined;
  await result('context_list_results', {});
  expect(sentWhole()).toEqual([false, true, false, false]);
});

test('a hand-made call is bounded for the chat’s model, and its reference can be read', async () => {
  const { chat, capabilities, server, say, messages, result, waitingRow } = await resultsRig({ log: numbered(500) });
  capabilities.limitsOf = () => ({ window: 5000, reserve: 1000 });
  await chat.callByHand(capabilities.tools[0], { path: 'log' });
  await chat.approvals.decide(await waitingRow(), { allowed: true });
  await chat.settled();
  server.reply({ text: 'Seen.' });
  await say('Look');
  const told = messages().find(({ content }) => String(content).includes('by hand')).content;
  expect(estimateTokens(told)).toBeLessThan(1020);
  expect(JSON.stringify(server.requests[0].body.tools)).toContain('context_read_result');
  expect(parsePage(await result('context_read_result', { ref: refIn(told) })).text).toBe(numbered(500));
});

test('a subagent gets references, reads its own, and lists none of its parent’s', async () => {
  const { store, capabilities, server, say, messages } = await resultsRig({ log: LOG, own: `own ${LOG}` }, 30_000);
  capabilities.tools.push(delegateTool([]));
  await store('log');
  server.reply({ calls: [call('agent_delegate', { task: 'Read it' })] });
  server.reply({ calls: [read('own')] });
  server.reply(() => {
    const ref = refIn(messages().at(-1).content);
    return { calls: [call('context_read_result', { ref, limit: 8 }), call('context_list_results', {})] };
  });
  server.reply({ text: 'Report.' });
  server.reply({ text: 'Done.' });
  await say('Delegate');
  const [page, listing] = messages(-2)
    .slice(-2)
    .map(({ content }) => parsePage(content));
  expect(page.text).toBe('own line');
  expect(listing).toMatchObject({ total: 1, text: expect.stringContaining('"own"') });
});

test('a subagent can read a result from before its compaction', async () => {
  const texts = { log: LOG, filler: numbered(300) };
  const { capabilities, server, say, messages } = await resultsRig(texts, 12_000);
  capabilities.tools.push(delegateTool([]));
  const summary = { objective: 'Read it', constraints: [], progress: [], nextSteps: [], questions: [] };
  let [ref, page] = [undefined, undefined];
  server.reply({ calls: [call('agent_delegate', { task: 'Read it' })] });
  server.reply({ calls: [read('log')] });
  server.reply(function next() {
    const results = messages().flatMap(({ role, content }) => (role === 'tool' ? content : []));
    ref ??= refIn(results[0]);
    page ??= results.find((result) => result.startsWith('{"ref"'));
    server.reply(page ? { text: 'Done.' } : next);
    if (page || asksForSummary(server.requests.at(-1))) return { text: JSON.stringify(summary) };
    const isStillSent = results.some((result) => result.includes(ref));
    return { calls: [isStillSent ? read('filler') : call('context_read_result', { ref, limit: 6 })] };
  });
  await say('Delegate');
  expect(parsePage(page).text).toBe('line 0');
});

test('in a small window a file and a listing come in pages, and a file behind a reference is not seen', async () => {
  const many = Object.fromEntries(Array.from({ length: 80 }, (_, n) => [`many/file-with-a-name-${n}.txt`, '']));
  const files = await toolsOn({ 'wide.txt': '語'.repeat(1500), 'long.txt': '日本語の行\n'.repeat(2000), ...many });
  const { results, result, capabilities } = await resultsRig({}, 200_000);
  capabilities.tools.push(...files.tools);
  capabilities.results = { isBounded: true, maxTokens: 500 };
  const [page, listing, wide] = await results([
    call('workspace_read_file', { path: 'long.txt' }),
    call('workspace_list_files', { path: 'many' }),
    call('workspace_read_file', { path: 'wide.txt' }),
  ]);
  expect(page).toMatch(/^long.txt \(lines 1-\d\d of 2000[^]*Continue with startLine \d\d\.\]$/);
  expect(listing).toMatch(/^many\/file[^]*Truncated/);
  expect(wide).toMatch(/^\[Stored as/);
  expect(await result('workspace_write_file', { path: 'wide.txt', content: '' })).toContain('before you overwrite it');
});
