import { expect, test } from 'vitest';
import { applyChange } from '../../../shared/rows';
import { estimateTokens } from '../../../shared/tokens';
import { WITHHELD_RESULT } from '../../core/agent/prompts';
import { readRows } from '../../core/chat/read-rows';
import { chatRig, read, rowsOf } from '../../testing/chat-rig';
import { call, numbered, resultsRig } from '../tool-results/testing/rig';
import { readTurns } from './read-usage';

test('a full read that is taken back has the footprint of its guidance, live, reopened and in its turn', async () => {
  const rig = await resultsRig({ log: numbered(3500), small: 'small' }, 40_000);
  const ref = await rig.store('log');
  const advice = { key: 'advice', text: 'advice '.repeat(6000) };
  rig.capabilities.contextSources = [async () => (rig.server.requests.length > 2 ? [advice] : [])];
  const sent = await rig.results([call('context_read_result', { ref, full: true }), read('small')]);
  expect(sent).toEqual([WITHHELD_RESULT, 'small']);

  const stored = await rowsOf(rig.chat);
  const live = [];
  for (const change of rig.batches.flatMap(({ changes }) => changes)) {
    live[change.index] = applyChange(live[change.index], change);
  }
  const [guidance, small] = sent.map(estimateTokens);
  for (const rows of [live, stored, await rowsOf(await rig.afterCrash())]) {
    expect(rows.slice(-3, -1).map(({ resultTokens }) => resultTokens)).toEqual([guidance, small]);
  }
  expect((await readTurns(rig.chat.log, 0, 100)).at(-1).resultTokens).toBe(guidance + small);
});

test('it is found segments later, and takes nothing off a later turn', async () => {
  const { log } = (await chatRig()).chat;
  const ask = (row) => {
    log.append({ type: 'user', row, text: 'x'.repeat(3000), attachments: [] });
    log.append({ type: 'turn-started' });
  };
  ask(0);
  log.append({ type: 'call', row: 1, id: 'a', tool: 'context/read_result', arguments: '{}' });
  log.append({ type: 'call-ended', row: 1, outcome: 'completed', content: 'x'.repeat(90_000) });
  for (let row = 2; row < 300; row++) {
    log.append({ type: 'turn-ended' });
    ask(row);
  }
  log.append({ type: 'result-withheld', row: 1, tokens: 40, freedTokens: 29_960 });
  await log.flush();
  expect(await readRows(log, 1, 2)).toMatchObject([{ resultTokens: 40 }]);
  expect(await readTurns(log, 299, 300)).toMatchObject([{ resultTokens: 0 }]);
});
