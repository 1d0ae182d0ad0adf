import { expect, test, vi } from 'vitest';
import type { ChatEvent } from '../../../shared/events';
import { chatRig, read, write } from '../../testing/chat-rig';
import { readTurn } from './read-turn';

const HOUR = 3_600_000;

const asked = (at: number, row: number, text = 'Go'): ChatEvent[] => [
  { type: 'user', at, row, text, attachments: [] },
  { type: 'turn-started', at },
];
const replied = (startedAt: number, at: number, usage = {}): ChatEvent => ({
  type: 'reply-ended',
  at,
  outcome: 'complete',
  usage,
  request: { startedAt, provider: 'test', model: 'small' },
});
const called = (at: number, row: number, title = 'Read', asks = false): ChatEvent[] => [
  { type: 'call', at, row, id: `${row}`, tool: 'files/read', arguments: '{}' },
  { type: 'call-prepared', at, row, title, asks },
];
const ended = (at: number, row: number, content = ''): ChatEvent => ({
  type: 'call-ended',
  at,
  row,
  outcome: 'completed',
  content,
  tokens: 10,
});

/** The chat as a later window finds it. */
async function saved(events: ChatEvent[]) {
  const rig = await chatRig();
  await rig.chat.log.adopt(events);
  return { ...rig, chat: (await rig.openWindow()).chat };
}

test('each moment goes to one lane: calls side by side count once, and a wait is the user’s', async () => {
  const { chat } = await saved([
    ...asked(1000, 0),
    replied(1010, 1100, { inputTokens: 500, cacheReadTokens: 400, outputTokens: 20 }),
    ...called(1100, 1),
    ...called(1100, 2),
    ended(1150, 1),
    ended(1200, 2),
    ...called(1200, 3, 'Write', true),
    { type: 'call-decided', at: 1900, row: 3, allowed: true },
    ended(1950, 3),
    replied(1950, 2000),
    { type: 'turn-ended', at: 2000 },
  ]);
  const turn = (await readTurn(chat))!;
  expect(turn).toMatchObject({
    row: 0,
    message: 'Go',
    outcome: 'completed',
    milliseconds: 1000,
    steps: 2,
    unreported: 1,
  });
  expect(turn.stretches.map(({ lane, start, end }) => `${lane} ${start}-${end}`)).toEqual([
    'model 10-100',
    'tool 100-200',
    'user 200-900',
    'tool 900-950',
    'model 950-1000',
  ]);
  expect(turn.tokens).toEqual({ input: 500, cached: 400, output: 20, results: 30 });
  expect(turn.entries.map(({ label }) => label)).toEqual(['Step 1 · small', 'Read', 'Read', 'Write', 'Step 2 · small']);
});

test('Continue carries the turn on without the pause, and a steering message leads to the turn that it joined', async () => {
  const { chat } = await saved([
    ...asked(0, 0),
    replied(0, 100),
    { type: 'user', at: 100, row: 1, text: 'Also this', attachments: [] },
    { type: 'notice', at: 100, row: 2, notice: { level: 'warning', title: 'Paused.', remedy: 'continue' } },
    { type: 'turn-ended', at: 100 },
    { type: 'turn-started', at: HOUR },
    replied(HOUR, HOUR + 50),
    { type: 'turn-ended', at: HOUR + 50 },
    { type: 'turn-started', at: 2 * HOUR },
    { type: 'spent', at: 2 * HOUR + 900, by: 'compaction', usage: {} },
    { type: 'turn-ended', at: 2 * HOUR + 900 },
    ...asked(3 * HOUR, 3, 'Next'),
    replied(3 * HOUR, 3 * HOUR + 7),
    { type: 'turn-ended', at: 3 * HOUR + 7 },
  ]);
  const turn = (await readTurn(chat, 1))!;
  expect(turn).toMatchObject({ row: 0, previous: undefined, next: 3, milliseconds: 150, outcome: 'completed' });
  expect(turn.entries[1]).toMatchObject({ label: 'Step 2 · small', start: 100, end: 150 });
  expect(await readTurn(chat)).toMatchObject({
    row: 3,
    previous: 0,
    next: undefined,
    message: 'Next',
    milliseconds: 7,
  });
});

test('a real turn shows its retry, a request under way and a wait, and then agrees with the usage', async () => {
  const { server, chat, waitingRow } = await chatRig();
  expect(await readTurn(chat)).toBeUndefined();
  server.reply({ status: 503 });
  const held = server.reply({ calls: [read('a'), write('b')], holdAfter: '', inputTokens: 100, outputTokens: 5 });
  server.reply({ text: 'Done.', inputTokens: 200, outputTokens: 7 });
  await chat.send('Go', []);
  await held.held;
  expect((await readTurn(chat))!.entries.at(-1)).toMatchObject({ lane: 'model', state: 'running' });
  held.release();
  const row = await waitingRow();
  expect((await readTurn(chat))!.entries.at(-1)).toMatchObject({ state: 'running', waits: [{ lane: 'user' }] });
  await chat.approvals.decide(row, { allowed: false });
  await chat.settled();
  const turn = (await readTurn(chat))!;
  expect(turn.entries.map(({ lane, state }) => [lane, state])).toEqual([
    ['model', 'failed'],
    ['retry', undefined],
    ['model', undefined],
    ['tool', undefined],
    ['tool', 'denied'],
    ['model', undefined],
  ]);
  const { tally, steps } = chat.log.state.usage!.turn!;
  expect(turn).toMatchObject({ steps, unreported: tally.unreported, tokens: { input: 300, output: 12 } });
});

test('a turn of 600 steps is whole across segments, and a short turn after it reads none of them', async () => {
  const steps = Array.from({ length: 600 }, (_, step) => [
    replied(10 * step, 10 * step + 6),
    ...called(10 * step + 6, step + 1),
    ended(10 * step + 10, step + 1, 'x'.repeat(3000)),
  ]);
  const last = [...asked(7000, 601), replied(7000, 7001), { type: 'turn-ended', at: 7001 } as const];
  const { chat, storage } = await saved([...asked(0, 0), ...steps.flat(), { type: 'turn-ended', at: 6000 }, ...last]);
  const reads = vi.spyOn(storage, 'read');
  expect(await readTurn(chat, 601)).toMatchObject({ steps: 1, previous: 0 });
  expect(reads.mock.calls.length).toBeLessThanOrEqual(3);
  const turn = (await readTurn(chat, 300))!;
  expect([turn.row, turn.steps, turn.entries.length, turn.stretches.length]).toEqual([0, 600, 1200, 1200]);
  expect(reads.mock.calls.length).toBeGreaterThan(5);
});

test('planted secrets appear in no label', async () => {
  const token = `ghp_${'Zq9'.repeat(12)}`;
  const request = { startedAt: 0, provider: 'test', model: 'small', failure: `Refused ${token}` };
  const { chat } = await saved([
    ...asked(0, 0, `${'word '.repeat(30)}${token}`),
    { type: 'spent', at: 1, usage: { isPartial: true }, request },
    ...called(1, 1, `Run login --password Zq9hunter2`),
    ended(2, 1, token),
    { type: 'turn-ended', at: 2 },
  ]);
  const shown = JSON.stringify(await readTurn(chat));
  expect(shown.match(/\[hidden]/g)).toHaveLength(3);
  expect(shown).not.toContain('Zq9');
});
