import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { summaryReply } from '../../../e2e/servers/summaries';
import { until } from '../../../shared/testing/waiting';
import { estimateTokens } from '../../../shared/tokens';
import { runOwnCall } from '../../core/agent/calls';
import { estimateRequest } from '../../core/agent/offered-tools';
import { Conversation } from '../../core/agent/conversation';
import { ChatLog } from '../../core/log/chat-log';
import { chatRig, read, rowsOf, tool } from '../../testing/chat-rig';
import { compactingChat } from '../compaction/testing/compacting-chat';
import { limitsOf } from '../models/limits';
import { delegateTool } from '../subagents/delegate';
import { readChatUsage, readTurns } from './read-usage';

const used = (inputTokens, cost?) => ({ inputTokens, outputTokens: 1, cost });
const answer = (inputTokens, cost?) => ({ text: 'Done.', ...used(inputTokens, cost) });

async function usageRig(options = {}) {
  const rig = await chatRig(options);
  const parts = {
    capabilities: () => rig.capabilities,
    limitsOf: (chosen) => limitsOf(rig.models.profileFor(chosen)),
  };
  return { ...rig, usage: (chat = rig.chat) => readChatUsage(chat.log, parts) };
}

test('a turn sums its steps, the chat sums its turns, and the model is sent none of it', async () => {
  const rig = await usageRig();
  rig.server.reply({ calls: [read('a')], ...used(7001, 0.25), cachedTokens: 4003 });
  rig.server.reply({ ...answer(7002, 0.5), headers: { 'x-request-id': 'req-77' } });
  rig.server.reply(answer(5, 0));
  await rig.say('One');
  const first = (await rig.usage()).turn;
  expect(first).toMatchObject({ row: 0, steps: 2, models: [expect.any(String)], requestId: 'req-77' });
  const tokens = { inputTokens: 14_003, outputTokens: 2, cacheReadTokens: 4003 };
  expect(first.tally).toMatchObject({ requests: 2, unreported: 0, unpriced: 0, ...tokens, cost: 0.75 });

  await rig.say('Two');
  const { turn, chat } = await rig.usage(await rig.afterCrash());
  expect(turn).toMatchObject({ row: 3, steps: 1, tally: { inputTokens: 5, cost: 0, unpriced: 0 } });
  expect(chat).toMatchObject({ requests: 3, inputTokens: 14_008, cost: 0.75 });
  expect(await readTurns(rig.chat.log, 0, 100)).toEqual([first, turn]);
  expect(JSON.stringify(rig.messages())).not.toMatch(/700[12]|4003|req-77|0\.25/);
});

test('the profile’s prices stand in for a cost that is not reported, and without them it is unknown', async () => {
  const [priced, unpriced] = [
    await usageRig({ profile: { prices: { input: 2, output: 10, cacheRead: 1 } } }),
    await usageRig(),
  ];
  for (const rig of [priced, unpriced]) {
    rig.server.reply({ text: 'Done.', inputTokens: 1000, cachedTokens: 400, outputTokens: 100 });
    await rig.say('Go');
  }
  expect((await priced.usage()).chat).toMatchObject({ cost: expect.closeTo(0.0026, 9), isCostEstimated: true });
  expect((await unpriced.usage()).chat).toMatchObject({ unpriced: 1, unreported: 0 });
  expect((await unpriced.usage()).chat).not.toHaveProperty('cost');
});

test('failed and stopped requests are missing reports, and a retry’s usage counts in the same turn', async () => {
  const rig = await usageRig();
  rig.server.reply({ status: 503 });
  rig.server.reply({ text: '', ...used(100, 0.5) });
  await rig.say('Go');
  rig.server.reply({ text: 'Half a reply', cutAfter: 'Half' });
  await rig.resume();
  const held = rig.server.reply({ text: 'Never', holdAfter: '' });
  await rig.chat.resume();
  await held.held;
  rig.chat.stop();
  await rig.chat.settled();
  rig.server.reply(answer(200, 0.25));
  await rig.resume();
  const { turn, chat } = await rig.usage();
  expect(chat).toMatchObject({ requests: 5, unreported: 3, unpriced: 3, inputTokens: 300, cost: 0.75 });
  expect(chat.requests).toBe(rig.server.requests.length);
  expect(turn).toMatchObject({ row: 0, tally: chat });
});

test.for(['cutAfter', 'holdAfter'])(
  'a reply that ends at %s keeps what it had reported, as a partial sum',
  async (how) => {
    const rig = await usageRig({ profile: { provider: 'anthropic', prices: { input: 10, output: 0 } } });
    const reply = rig.server.reply({ text: 'Half a reply', inputTokens: 100_000, [how]: 'Half' });
    await rig.chat.send('Go', []);
    if (how === 'holdAfter') {
      await reply.held;
      await until(() => rig.chat.status.activity.kind === 'streaming');
      rig.chat.stop();
    }
    await rig.chat.settled();
    const { turn } = await rig.usage(await rig.afterCrash());
    expect(turn.requestId).toBe('req_1');
    expect(turn.tally).toMatchObject({ requests: 1, inputTokens: 100_000, cost: 1, unreported: 1, unpriced: 1 });
  },
);

test('a summary that breaks off keeps what it had reported', async () => {
  const rig = await compactingChat();
  await rig.talk(5, 400);
  const usage = { prompt_tokens: 5, completion_tokens: 5, cost: 2 };
  rig.scripts.summary = { chunks: [{ choices: [{ finish_reason: 'error' }], usage }] };
  await rig.command().catch(() => {});
  expect(rig.chat.log.state.usage.chat).toMatchObject({ cost: 2, unreported: 1 });
});

test('a summary that finds the quota used up ends the turn with that card, and nothing more is asked', async () => {
  const rig = await compactingChat();
  rig.scripts.summary = { status: 429, code: 'insufficient_quota' };
  rig.willRead(20, 900);
  await rig.say('Go');
  expect(rig.summaries()).toEqual([rig.server.requests.at(-1)]);
  expect(await rig.rowsOfKind('notice')).toMatchObject([
    { notice: { title: expect.stringContaining('Your quota'), remedy: 'choose-model' } },
  ]);
});

test('a subagent’s requests count once, each as it ends, so a crash does not lose them', async () => {
  const rig = await usageRig();
  rig.capabilities.tools.push(delegateTool([]));
  rig.server.reply({ calls: [{ name: 'agent_delegate', arguments: { task: 'Look' } }], ...used(1, 1) });
  rig.server.reply({ calls: [read('a')], ...used(10, 2) });
  const report = rig.server.reply({ ...answer(100, 4), holdAfter: '' });
  rig.server.reply(answer(1000, 8));
  await rig.chat.send('Go', []);
  await report.held;
  expect((await rig.usage(await rig.afterCrash())).chat).toMatchObject({ inputTokens: 11, cost: 3 });
  report.release();
  await rig.chat.settled();
  expect((await rig.usage()).turn).toMatchObject({
    steps: 4,
    subagentSteps: 2,
    tally: { inputTokens: 1111, cost: 15 },
  });
});

test('Continue after a reload allows as much again, in the same turn', async () => {
  const rig = await usageRig({ maxSpend: 1 });
  rig.server.replyAlways({ calls: [read('a')], ...used(1, 0.5) });
  await rig.say('Go');
  const reopened = await rig.afterCrash();
  await reopened.resume();
  await reopened.settled();
  expect((await rig.usage(reopened)).turn).toMatchObject({ row: 0, steps: 4, tally: { cost: 2 } });
});

test('a message that steers belongs to the running turn, and a queued one has its own', async () => {
  const rig = await usageRig();
  const step = rig.server.reply({ calls: [read('a')], ...used(1), holdAfter: '' });
  rig.server.reply(answer(10));
  rig.server.reply(answer(100));
  await rig.chat.send('Go', []);
  await step.held;
  await rig.chat.enqueue({ text: 'Left', attachments: [], steers: true });
  await rig.chat.enqueue({ text: 'Later', attachments: [], steers: false });
  step.release();
  await rig.chat.settled();
  expect(await readTurns(rig.chat.log, 0, 100)).toMatchObject([
    { row: 0, tally: { inputTokens: 11 } },
    { row: 4, tally: { inputTokens: 100 } },
  ]);
});

test('a turn that was set aside still counts, and a fork starts from nothing but keeps its turns’ lines', async () => {
  const rig = await usageRig();
  for (const cost of [1, 2, 4]) rig.server.reply(answer(10, cost));
  await rig.say('Go');
  await rig.chat.resend(0);
  await rig.chat.settled();
  const fork = await rig.chats.get(await rig.chats.fork(rig.chat.id, 4));
  await rig.say('On', fork);
  expect((await rig.usage()).chat).toMatchObject({ cost: 3 });
  expect(await rig.usage(fork)).toMatchObject({ isFork: true, chat: { cost: 4, requests: 1 } });
  expect((await readTurns(fork.log, 0, 100)).map(({ tally }) => tally.cost)).toEqual([1, 2, 4]);
});

test('a call’s footprint survives its move to a blob, adds to no total, and is none for Outrigger’s own call', async () => {
  const large = tool('files/read', 'read', () => 'é'.repeat(15_000));
  const check = async (turn) => (await runOwnCall(turn, large, { path: 'b' }, { automatic: true }), false);
  const rig = await usageRig({ tools: [large], answerChecks: [check], results: { isBounded: false } });
  rig.server.reply({ calls: [read('a')], ...used(1) });
  rig.server.reply(answer(1));
  await rig.say('Go');
  const reopened = await rig.afterCrash();
  const footprint = { argumentTokens: estimateTokens('{"path":"a"}'), resultTokens: 10_000 };
  const [, call, , own] = await rowsOf(reopened);
  expect(call).toMatchObject(footprint);
  expect([own.automatic, own.argumentTokens, own.resultTokens]).toEqual([true, undefined, undefined]);
  expect((await rig.usage(reopened)).turn).toMatchObject({ ...footprint, tally: { inputTokens: 2, outputTokens: 2 } });
});

test('the context is that of the next request, against the chosen model’s window, and shrinks with a rewind', async () => {
  const rig = await usageRig({ profile: { contextWindowTokens: 100_000, maxOutputTokens: 4000 } });
  const next = async ({ log } = rig.chat) => estimateRequest(await Conversation.load(log), log.state, rig.capabilities);
  expect((await rig.usage()).context).toBeUndefined();
  rig.server.reply({ calls: [read('a')] });
  rig.server.replyAlways({ text: 'A reply of some length.' });
  await rig.say('One');
  const first = (await rig.usage()).context;
  expect(first).toEqual({ tokens: await next(), window: 100_000, reserve: 4000 });
  await rig.say('Two '.repeat(3000));
  expect((await rig.usage()).context.tokens).toBeGreaterThan(first.tokens + 4000);
  await rig.chat.rewind(3);
  expect((await rig.usage()).context).toEqual(first);
  await rig.chat.select({ model: 'gone' });
  expect((await rig.usage()).context).toEqual({ tokens: first.tokens });
});

test('compaction counts for its turn and towards the spend limit, and /compact only for the chat', async () => {
  const rig = await compactingChat({ maxSpend: 1 });
  const usage = () =>
    readChatUsage(rig.chat.log, { capabilities: () => rig.capabilities, limitsOf: () => ({ reserve: 0 }) });
  rig.scripts.summary = { ...summaryReply(), cost: 1 };
  rig.willRead(20, 900);
  await rig.say('Go');
  expect((await rowsOf(rig.chat)).at(-1)).toMatchObject({ notice: { title: 'Paused after spending $1.00.' } });
  expect((await usage()).turn).toMatchObject({
    compactions: 1,
    tally: { cost: 1, requests: rig.server.requests.length },
  });

  await rig.talk(3, 400);
  const before = await usage();
  await rig.command();
  const after = await usage();
  expect(after.chat.cost).toBe(before.chat.cost + 1);
  expect(after.turn).toEqual(before.turn);
  expect(after.context.tokens).toBeLessThan(before.context.tokens - 400);
});

test('a large result’s footprint is that of the reference which the model gets', async () => {
  const rig = await usageRig({ tools: [tool('files/read', 'read', () => 'word '.repeat(30_000))] });
  rig.server.reply({ calls: [read('a')] });
  rig.server.reply(answer(1));
  await rig.say('Go');
  const { resultTokens } = (await rowsOf(rig.chat))[1];
  expect(resultTokens).toBe(estimateTokens(rig.messages().at(-1).content));
  expect(resultTokens).toBeLessThan(3000);
});

/** 300 turns of two rows, in several segments. Turn `n` has `n` input tokens. */
async function longChat() {
  const rig = await usageRig();
  const { log } = rig.chat;
  for (let turn = 0; turn < 300; turn++) {
    log.append({ type: 'user', row: 2 * turn, text: 'Go', attachments: [] });
    log.append({ type: 'turn-started' });
    log.append({ type: 'reply-text', row: 2 * turn + 1, channel: 'answer', text: 'x'.repeat(3000) });
    log.append({ type: 'reply-ended', row: 2 * turn + 1, outcome: 'complete', usage: used(turn), contextTokens: 9 });
    log.append({ type: 'turn-ended' });
  }
  await log.flush();
  const segments = [];
  const read = (path) => (path.endsWith('.jsonl') && segments.push(path), rig.storage.read(path));
  return { rig, segments, open: () => ChatLog.open({ ...rig.storage, read }, rig.chat.id) };
}

test('totals come from the last segment alone, and any page of turns from its own segments', async () => {
  const { rig, segments, open } = await longChat();
  const log = await open();
  expect((await rig.usage({ log })).chat).toMatchObject({ requests: 300, inputTokens: 44_850 });
  expect(segments).toHaveLength(1);
  for (let start = 0; start < 600; start += 20) {
    segments.length = 0;
    const inputs = (await readTurns(log, start, start + 20)).map(({ tally }) => tally.inputTokens);
    expect(inputs).toEqual(Array.from({ length: 10 }, (_, offset) => start / 2 + offset));
    expect(segments.length).toBeLessThanOrEqual(2);
  }
});

test('a chat that was saved without totals says that they lack its start', async () => {
  const { rig, open } = await longChat();
  const folder = join(rig.root, 'chats', rig.chat.id);
  const last = join(
    folder,
    readdirSync(folder)
      .filter((name) => name.endsWith('.jsonl'))
      .sort()
      .at(-1),
  );
  writeFileSync(last, readFileSync(last, 'utf8').replace('"usage":{"chat"', '"unknown":{"chat"'));
  const { chat } = await rig.usage({ log: await open() });
  expect(chat.lacksStart).toBe(true);
  expect(chat.requests).toBeLessThan(300);
});
