import { describe, expect, onTestFinished, test, vi } from 'vitest';
import * as z from 'zod';
import { chatRig, read, rowsOf, write } from '../../testing/chat-rig';
import { DEADLINE_MS } from './call-context';
import { runOwnCall } from './calls';
import { INTERRUPTED_RESULT } from './prompts';

const auto = { permissions: { standingOf: async () => ({ mode: 'auto' }), remember: async () => {} } };
const work = { calls: [{ name: 'test_work', arguments: {} }] };

function worker(prepared, effect = 'execute') {
  const prepare = async () => ({ title: 'Work', ...prepared });
  return { name: 'test/work', description: 'Work.', schema: z.object({}), effect, prepare };
}

async function rigWith(prepared, options = {}) {
  const rig = await chatRig({ tools: [worker(prepared)], services: auto, ...options });
  rig.server.reply(work);
  rig.server.reply({ text: 'Done.' });
  return rig;
}

const asking = async ({ ask }) => ({ content: String((await ask({ title: 'Go on?' })).answer) });

test('progress reaches the rows and the pages, and is not stored', async () => {
  let seen;
  const rig = await rigWith({
    async run({ show }) {
      show({ summary: 'halfway' });
      seen = (await rowsOf(rig.chat))[1];
      return { content: 'ok' };
    },
  });
  await rig.say('Go');
  expect(seen).toMatchObject({ state: 'running', summary: 'halfway' });
  expect(JSON.stringify(rig.batches)).toContain('halfway');
  expect(JSON.stringify(await rowsOf(await rig.afterCrash()))).not.toContain('halfway');
});

describe('a call that asks while it runs', () => {
  test('gets the answer, and its deadline stands still meanwhile', async () => {
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'], shouldAdvanceTime: true });
    onTestFinished(() => void vi.useRealTimers());
    const { chat, waitingRow, messages } = await rigWith({ run: asking });
    await chat.send('Go', []);
    const row = await waitingRow();
    expect((await rowsOf(chat))[row]).toMatchObject({ title: 'Go on?', midway: true });
    vi.advanceTimersByTime(2 * DEADLINE_MS);
    await chat.approvals.decide(row, { allowed: true, answer: 'yes' });
    await chat.settled();
    expect(messages().at(-1).content).toBe('yes');
    expect((await rowsOf(chat))[row]).toMatchObject({ title: 'Work', state: 'completed', allowedBy: 'auto' });
  });

  test('is not said to have changed nothing after a crash', async () => {
    const rig = await rigWith({ run: asking });
    await rig.chat.send('Go', []);
    await rig.waitingRow();
    await rig.say('Well?', await rig.afterCrash());
    expect(rig.messages().find(({ role }) => role === 'tool').content).toBe(INTERRUPTED_RESULT);
  });
});

test('a result can end the turn', async () => {
  const rig = await rigWith({ run: async () => ({ content: 'Shown.', endsTurn: true }) });
  await rig.say('Go');
  expect(rig.server.requests).toHaveLength(1);
  expect(rig.chat.status.activity.kind).toBe('idle');
});

test('a turn that a result ends is checked like one that an answer ends', async () => {
  const rig = await rigWith({ run: async () => ({ content: 'Shown.', endsTurn: true }) });
  const check = vi.fn(async () => false);
  rig.capabilities.answerChecks = [check];
  await rig.say('Go');
  expect(check).toHaveBeenCalledOnce();
  expect(rig.server.requests).toHaveLength(1);
});

test('a check of the answer can make a call of its own and send the model back to work', async () => {
  let checks = 0;
  const check = async (turn) => {
    if (checks++ > 0) return false;
    const failing = worker({ run: async () => ({ content: '1 failed', outcome: 'failed' }) });
    const { content } = await runOwnCall(turn, failing, {}, { automatic: true });
    turn.record({ type: 'context', text: `Mend this: ${content}` });
    return true;
  };
  const { server, say, chat, messages } = await chatRig({ answerChecks: [check], services: auto });
  server.reply({ text: 'Done.' });
  server.reply({ text: 'Mended.' });
  await say('Go');
  expect(messages().slice(-2)).toMatchObject([{ content: 'Done.' }, { role: 'user', content: 'Mend this: 1 failed' }]);
  expect((await rowsOf(chat))[2]).toMatchObject({ automatic: true, state: 'failed' });
});

test.each(['ask', 'plan'])('%s mode lets only reads through, even on Auto', async (mode) => {
  const rig = await chatRig({ services: auto });
  const run = async () => ({ content: 'ran' });
  rig.capabilities.tools.push(worker({ run }), { ...worker({ run, onlyReads: true }), name: 'test/look' });
  await rig.chat.choose({ mode });
  rig.server.reply({ calls: [read('a'), write('b'), ...work.calls, { name: 'test_look', arguments: {} }] });
  rig.server.reply({ text: 'Done.' });
  await rig.say('Go');
  const states = (await rowsOf(rig.chat)).slice(1, 5).map(({ state }) => state);
  expect(states).toEqual(['completed', 'denied', 'denied', 'completed']);
  expect(rig.written).toEqual([]);
});
