import { expect, test } from 'vitest';
import { advance, EMPTY_STATE, ledgerOf } from './log-state';

const HOUR = 3_600_000;
const usage = { inputTokens: 10, outputTokens: 1, cost: 1 };
const asked = [{ type: 'user', row: 0, text: 'Go', attachments: [] }, { type: 'turn-started' }];
const reply = (at) => ({ type: 'reply-ended', outcome: 'complete', usage, at });
const pause = (at) => ({ type: 'notice', row: 1, notice: { level: 'info', title: 'Paused', remedy: 'continue' }, at });
const ledgerAfter = (...events) => ledgerOf(events.map((event) => ({ at: 0, ...event })).reduce(advance, EMPTY_STATE));

test('a turn’s time leaves out the wait for Continue, which gives it a new allowance', () => {
  const resumed = [{ type: 'turn-started', at: HOUR }, reply(HOUR + 3000)];
  const ledger = ledgerAfter(...asked, reply(2000), pause(2000), { type: 'turn-ended' }, ...resumed);
  expect(ledger).toMatchObject({ spent: 1, turn: { milliseconds: 5000, steps: 2, tally: { cost: 2 } } });
});

test('it leaves out the hours for which the window was closed', () => {
  const recovery = [
    { type: 'reply-ended', row: 1, outcome: 'stopped', at: HOUR },
    { type: 'call-ended', row: 2, outcome: 'cancelled', content: '', interrupted: true, at: HOUR },
    { type: 'turn-ended', at: HOUR },
  ];
  const { turn } = ledgerAfter(...asked, reply(2000), ...recovery);
  expect(turn).toMatchObject({ milliseconds: 2000, tally: { requests: 2, unreported: 1 } });
});

test('a call by hand is no part of the turn before it, even of one that waits for Continue', () => {
  const before = [...asked, reply(2000), pause(2000), { type: 'turn-ended' }];
  const byHand = [
    { type: 'turn-started', at: HOUR },
    { type: 'call', row: 2, byUser: true, tokens: 5, at: HOUR },
    { type: 'call-ended', row: 2, tokens: 50, milliseconds: 9000, at: HOUR + 9000 },
  ];
  expect(ledgerAfter(...before, ...byHand).turn).toEqual(ledgerAfter(...before).turn);
});

test('compaction within a turn counts for it and its limit, and one between turns only for the chat', () => {
  const summary = { type: 'spent', by: 'compaction', usage };
  const turn = [...asked, summary, reply(0)];
  expect(ledgerAfter(...turn)).toMatchObject({ spent: 2, turn: { steps: 1, compactions: 1, tally: { cost: 2 } } });
  const later = ledgerAfter(...turn, { type: 'turn-ended' }, { type: 'turn-started' }, summary);
  expect(later).toMatchObject({ chat: { cost: 3 }, turn: { compactions: 1, tally: { cost: 2 } } });
});
