import { describe, expect, test } from 'vitest';
import manifest from '../../../package.json';
import { delegateTool } from '../../features/subagents/delegate';
import { chatRig, read, rowsOf, write } from '../../testing/chat-rig';

const settings = Object.assign({}, ...[manifest.contributes.configuration].flat().map(({ properties }) => properties));
const defaults = {
  maxSteps: settings['outrigger.agent.maxSteps'].default,
  maxSpend: settings['outrigger.agent.maxSpend'].default,
};
const delegate = (task) => ({ name: 'agent_delegate', arguments: { task } });
const isSubagent = ({ body }) => body.messages[0].content.startsWith('You are a subagent');
const lastNotice = async ({ chat }) => (await rowsOf(chat)).at(-1).notice;

/** The limits are those of a new installation, and a saved rule denies every call but `agent/delegate`. */
async function denyingRig() {
  const standingOf = async (...args) => ({
    mode: 'ask',
    rule: JSON.stringify(args).includes('agent/') ? undefined : 'deny',
  });
  const rig = await chatRig({ ...defaults, services: { permissions: { standingOf, remember: async () => {} } } });
  rig.capabilities.tools.push(delegateTool([]));
  return rig;
}

describe('with the default settings', () => {
  test('a model that repeats a denied call is stopped at the third', async () => {
    const rig = await denyingRig();
    rig.server.replyAlways({ calls: [write('a')] });
    await rig.say('Go');
    expect(rig.server.requests).toHaveLength(3);
    expect(await lastNotice(rig)).toMatchObject({ title: 'Stopped: the same call failed 3 times.' });
  });

  test('one that varies an argument, at an unknown price, pauses at the step limit', async () => {
    const rig = await denyingRig();
    rig.server.replyAlways(() => ({ calls: [write(`a${rig.server.requests.length}`)], pieceLength: 99 }));
    await rig.say('Go');
    expect(rig.server.requests).toHaveLength(80);
    expect((await rowsOf(rig.chat)).filter(({ state }) => state === 'denied')).toHaveLength(80);
    expect(await lastNotice(rig)).toMatchObject({ title: 'Paused after 80 steps.', remedy: 'continue' });
  });

  test('at a known price it pauses at the spend limit, and Continue allows as much again', async () => {
    const rig = await denyingRig();
    rig.server.replyAlways(() => ({ calls: [write(`a${rig.server.requests.length}`)], cost: 2 }));
    await rig.say('Go');
    expect(rig.server.requests).toHaveLength(3);
    expect(await lastNotice(rig)).toMatchObject({ title: 'Paused after spending $6.00.', remedy: 'continue' });
    expect(rig.attentions.at(-1)).toMatchObject({ kind: 'pause' });
    await rig.resume();
    expect(rig.server.requests).toHaveLength(6);
    expect(rig.written).toEqual([]);
  });

  test.for([
    [undefined, 80, 'Paused after 80 steps.'],
    [1, 5, 'Paused after spending $5.00.'],
  ])('a subagent’s denied calls, at %s dollars each, count towards the turn’s limits', async ([cost, count, title]) => {
    const rig = await denyingRig();
    rig.server.replyAlways((request) => {
      const name = `a${rig.server.requests.length}`;
      return { calls: [isSubagent(request) ? read(name) : delegate(name)], cost, pieceLength: 99 };
    });
    await rig.say('Go');
    expect(rig.server.requests.filter(isSubagent)).toHaveLength(count - 1);
    expect(rig.server.requests).toHaveLength(count);
    expect(await lastNotice(rig)).toMatchObject({ title, remedy: 'continue' });
  });

  test('a 429 that asks for a day’s wait says so at once, and is not tried again', async () => {
    const rig = await denyingRig();
    rig.server.reply({ calls: [write('a')] });
    rig.server.replyAlways({ status: 429, headers: { 'retry-after': '86400' } });
    await rig.say('Go');
    expect(rig.server.requests).toHaveLength(2);
    expect(rig.waits).toEqual([]);
    expect((await lastNotice(rig)).detail).toContain('The server asks to wait 24 hours.');
  });
});

test('the spend limit counts estimates from the profile’s prices, and is met by sums that round down', async () => {
  const rig = await chatRig({ maxSpend: 1, profile: { prices: { input: 1, output: 0 } } });
  rig.server.replyAlways({ calls: [read('a')], inputTokens: 100_000 });
  await rig.say('Go');
  expect(rig.server.requests).toHaveLength(10);
});

test('an answer that crosses the limit is not followed by a pause, and 0 is no limit', async () => {
  const rig = await chatRig({ maxSpend: 1 });
  rig.server.reply({ text: 'Done.', cost: 9 });
  await rig.say('Go');
  rig.capabilities.maxSpend = 0;
  rig.server.reply({ calls: [read('a')], cost: 900 });
  rig.server.reply({ text: 'Done.' });
  await rig.say('Again');
  expect((await rowsOf(rig.chat)).map(({ kind }) => kind)).toEqual(['user', 'reply', 'user', 'tool', 'reply']);
});
