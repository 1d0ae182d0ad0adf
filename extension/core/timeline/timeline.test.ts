import { expect, test } from 'vitest';
import type { ChatEvent } from '../../../shared/events';
import { delegateTool } from '../../features/subagents/delegate';
import { chatRig, read, write } from '../../testing/chat-rig';
import { childrenOf, flatten, type Interval, type TurnInterval } from './intervals';
import { Timeline } from './timeline';

/** Each turn among the events, oldest first. The last may still be running. */
function turnsOf(events: Iterable<ChatEvent>, now?: number): TurnInterval[] {
  const timeline = new Timeline();
  const ended = [...events].map((event) => timeline.apply(event));
  return [...ended, timeline.running(now)].filter((turn) => turn !== undefined);
}

async function eventsOf({ log }) {
  const all = [];
  for await (const events of log.readFrom(0)) all.push(...events);
  return all;
}

function outline(interval: Interval, indent = ''): string[] {
  const line = [interval.kind, 'outcome' in interval && interval.outcome].filter(Boolean).join(' ');
  for (const child of childrenOf(interval)) {
    expect(child.start).toBeGreaterThanOrEqual(interval.start);
    expect(child.end).toBeGreaterThanOrEqual(child.start);
    expect(child.end).toBeLessThanOrEqual(interval.end);
  }
  return [indent + line, ...childrenOf(interval).flatMap((child) => outline(child, `${indent}  `))];
}

const timesOf = (turn: Interval) => flatten(turn).map(({ kind, start, end }) => `${kind} ${start}-${end}`);
const call = (at: number, row: number) => ({ type: 'call', at, row, id: 'c', tool: 'terminal/run', arguments: '{}' });

test('a stored turn has its steps, retries, calls, approvals and subagents nested', async () => {
  const rig = await chatRig();
  rig.capabilities.tools.push(delegateTool([]));
  rig.server.reply({ status: 503 });
  rig.server.reply({ calls: [write('a'), { name: 'agent_delegate', arguments: { task: 'Look' } }] });
  rig.server.reply({ status: 503 });
  rig.server.reply({ text: 'Found.' });
  rig.server.reply({ text: 'Done.', inputTokens: 30 });
  await rig.chat.send('Go', []);
  await rig.chat.approvals.decide(await rig.waitingRow(), { allowed: false });
  await rig.chat.settled();

  const [turn] = turnsOf(await eventsOf((await rig.openWindow()).chat));
  expect(outline(turn)).toEqual([
    'turn completed',
    '  step',
    '    model failed',
    '    retry',
    '    model complete',
    '    tool denied',
    '      approval denied',
    '    tool completed',
    '      model failed',
    '      retry',
    '      model complete',
    '  step',
    '    model complete',
  ]);
  expect(turn.rows).toEqual({ start: 0, end: 4 });
  expect(flatten(turn).at(-1)).toMatchObject({ model: 'test-model', usage: { inputTokens: 30 }, row: 3 });
});

test('a turn tells whether it failed, paused or was stopped', async () => {
  const rig = await chatRig({ maxSteps: 1 });
  rig.server.reply({ status: 400 });
  await rig.say('One');
  rig.server.reply({ status: 400 });
  await rig.resume();
  rig.server.reply({ calls: [read('a')] });
  await rig.say('Two');
  rig.server.reply({ calls: [write('a')] });
  rig.capabilities.maxSteps = 5;
  await rig.chat.send('Three', []);
  await rig.waitingRow();
  expect(outline(turnsOf(await eventsOf(rig.chat)).at(-1)).at(0)).toBe('turn running');
  rig.chat.stop();
  await rig.chat.settled();

  const turns = turnsOf(await eventsOf(rig.chat));
  expect(turns.map(({ outcome }) => outcome)).toEqual(['failed', 'failed', 'paused', 'stopped']);
  expect(outline(turns[3]).slice(-2)).toEqual(['    tool cancelled', '      approval unanswered']);
});

test('an interrupted turn ends with its last event, not when a later window closes it', async () => {
  const rig = await chatRig();
  rig.server.reply({ calls: [write('a')] });
  await rig.chat.send('Go', []);
  await rig.waitingRow();
  const before = await eventsOf(rig.chat);
  const closing = (await eventsOf(await rig.afterCrash())).slice(before.length);
  const [turn] = turnsOf([...before, ...closing.map((event) => ({ ...event, at: event.at + 86_400_000 }))]);
  expect(turn).toMatchObject({ outcome: 'interrupted', end: before.at(-1).at });
  expect(outline(turn)).toHaveLength(5);
});

test('an older log, without the times of requests, has each begin where the last thing ended', () => {
  const card = { kind: 'command', data: { startedAt: 72, exitCode: 0, sandbox: 'on' } };
  const [turn] = turnsOf([
    { type: 'turn-started', at: 10 },
    { type: 'reply-ended', at: 30, outcome: 'complete' },
    call(31, 1),
    call(31, 2),
    { type: 'call-prepared', at: 32, row: 1, title: 'Run', asks: true },
    { type: 'call-prepared', at: 50, row: 1, title: 'Run, amended', asks: true },
    { type: 'call-decided', at: 70, row: 1, allowed: true },
    { type: 'call-ended', at: 80, row: 1, outcome: 'completed', content: '', milliseconds: 10, card },
    { type: 'call-prepared', at: 82, row: 2, title: 'Run', asks: false },
    { type: 'call-ended', at: 85, row: 2, outcome: 'completed', content: '', milliseconds: 4 },
    { type: 'reply-ended', at: 99, outcome: 'complete' },
    { type: 'turn-ended', at: 100 },
  ]);
  expect(timesOf(turn).join(', ')).toBe(
    'turn 10-100, step 10-85, model 10-30, tool 32-80, approval 32-70, terminal 72-80, tool 81-85, step 85-99, model 85-99',
  );
});

test('a clock that is set back breaks no nesting', () => {
  const [turn] = turnsOf([
    { type: 'turn-started', at: 500 },
    { type: 'reply-ended', at: 600, outcome: 'complete' },
    call(20, 1),
    { type: 'call-ended', at: 30, row: 1, outcome: 'failed', content: '' },
    { type: 'turn-ended', at: 40 },
  ]);
  expect(outline(turn)).toHaveLength(4);
});
