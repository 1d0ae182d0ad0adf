import { expect, onTestFinished, test, vi } from 'vitest';
import { eventually } from '../../../shared/testing/waiting';
import { DEADLINE_MS } from '../../core/agent/call-context';
import { chatRig, read, rowsOf, tool, write } from '../../testing/chat-rig';
import { exportTranscript } from '../chat/export';
import { delegateTool } from './delegate';
import { LONGEST_REPORT } from './prompts';
import { readLines } from './transcript';

const delegate = (task = 'Find the cache') => ({ name: 'agent_delegate', arguments: { task } });
const isSubagent = ({ body }) => body.messages[0].content.startsWith('You are a subagent');
const toolsIn = ({ body }) => body.tools.map((each) => each.function.name);
const instructions = async () => [{ key: 'instructions', text: 'Use tabs.' }];

/** `replies` follow the parent's first, which starts one subagent. */
async function rigWith(replies, options = {}) {
  const rig = await chatRig(options);
  rig.capabilities.tools.push(delegateTool([instructions]));
  rig.server.reply({ calls: [delegate()] });
  const handles = replies.map((reply) => rig.server.reply(reply));
  rig.server.replyAlways({ text: 'Done.' });
  return {
    ...rig,
    handles,
    card: async () => (await rowsOf(rig.chat))[1],
    result: () => rig.messages().at(-1).content,
  };
}

async function eventsOf({ log }) {
  const all = [];
  for await (const events of log.readFrom(0)) all.push(...events);
  return all;
}

test('it has a context of its own and only reading tools, and the parent gets only its report', async () => {
  const rig = await rigWith(
    [
      { text: 'Looking.', calls: [read('a'), write('b'), delegate('Deeper')] },
      { reasoning: 'Hm.', text: 'It is in a.' },
    ],
    { contextSources: [async () => [{ key: 'parent', text: 'About the parent.' }]], userInstructions: 'Be kind.' },
  );
  rig.capabilities.tools.push(
    tool('ui/show', 'read', String),
    tool('web/get', 'network', String),
    tool('terminal/status', 'read', String),
    tool('scm/prepare_commit_message', 'read', String),
    tool('github_review/preview', 'read', String),
    tool('github_review/revise', 'read', String),
  );
  await rig.say('A private remark');
  expect(toolsIn(rig.server.requests[1])).toEqual(['files_read']);
  expect(rig.messages(1)[0].content).toContain('Be kind.');
  expect(JSON.stringify(rig.messages(1).slice(1))).toMatch(/Use tabs\..*Find the cache/);
  expect(JSON.stringify(rig.messages(1))).not.toMatch(/private remark|About the parent/);
  expect(rig.messages(2).slice(-3)).toMatchObject([
    { content: 'text of a' },
    { content: expect.stringContaining('no tool named') },
    { content: expect.stringContaining('no tool named') },
  ]);
  expect(rig.written).toEqual([]);

  expect(rig.result()).toBe('It is in a.');
  expect(await exportTranscript(rig.chat.log)).toContain('It is in a.');
  expect(JSON.stringify([rig.messages(), await eventsOf(rig.chat)])).not.toMatch(/text of a|Looking|Hm\./);
  expect((await rowsOf(rig.chat)).map(({ kind }) => kind)).toEqual(['user', 'tool', 'reply']);
  expect(rig.server.rejections).toEqual([]);
});

test('its streaming posts nothing, and its card shows only the last few calls', async () => {
  const calls = Array.from({ length: 12 }, (_, at) => read(`f${at}`));
  const rig = await rigWith([{ calls }, { text: `${'word '.repeat(500)}end`, holdAfter: 'end' }]);
  await rig.chat.send('Go', []);
  await rig.handles[1].held;
  const { state, card } = await rig.card();
  expect([state, rig.chat.status.activity.kind]).toEqual(['running', 'tools']);
  expect(card.data).toMatchObject({ task: 'Find the cache', callCount: 12 });
  expect(card.data.calls.map(({ text }) => text)).toEqual([7, 8, 9, 10, 11].map((at) => `files/read f${at}`));
  rig.handles[1].release();
  await rig.chat.settled();
  expect(JSON.stringify([rig.batches, rig.statuses])).not.toContain('word');
});

test('its transcript and its usage are stored, and a reload and a fork keep them', async () => {
  const rig = await rigWith([
    { calls: [read('a')], inputTokens: 100, outputTokens: 7 },
    { text: 'It is in a.', inputTokens: 150, outputTokens: 5 },
  ]);
  await rig.say('Go');
  for (const chat of [await rig.afterCrash(), await rig.chats.get(await rig.chats.fork(rig.chat.id, 1))]) {
    const { card, summary } = (await eventsOf(chat)).find(({ type }) => type === 'call-ended');
    expect(summary).toBe('1 call');
    expect((await eventsOf(chat)).filter(({ type }) => type === 'spent')).toMatchObject([
      { by: 'subagent', usage: { inputTokens: 100, outputTokens: 7 } },
      { by: 'subagent', usage: { inputTokens: 150, outputTokens: 5 } },
    ]);
    expect((await readLines(chat.log.blobs, card.data.transcript)).lines).toEqual([
      { text: 'files/read a', state: 'completed' },
      { text: 'It is in a.' },
    ]);
  }
});

test('a long report is cut, and a transcript that cannot be stored does not cost it', async () => {
  const rig = await rigWith([{ text: 'x'.repeat(LONGEST_REPORT + 9), pieceLength: 5000 }]);
  vi.spyOn(rig.chat.log.blobs, 'put').mockRejectedValue(new Error('The disk is full.'));
  await rig.say('Go');
  expect(rig.result()).toMatch(/^x{16000}\n.* 9 more characters/);
});

test('what it read does not count as seen by the parent', async () => {
  const seen = [];
  const run = async ({ seenVersion }) => (seen.push(seenVersion('a')), { content: 'text', versions: { a: '1' } });
  const reader = { ...tool('files/read', 'read', String), prepare: async () => ({ title: 'Read', run }) };
  const rig = await rigWith(
    [{ calls: [read('a')] }, { calls: [read('a')] }, { text: 'Seen.' }, { calls: [read('a')] }],
    {
      tools: [reader],
    },
  );
  await rig.say('Go');
  expect(seen).toEqual([undefined, '1', undefined]);
});

test('Always deny holds, and repeating the denied call ends the subagent but not the turn', async () => {
  const standingOf = async ({ name }) => ({ mode: 'auto', rule: name === 'files/read' ? 'deny' : undefined });
  const again = { calls: [read('a')] };
  const rig = await rigWith([again, again, again], { services: { permissions: { standingOf } } });
  await rig.say('Go');
  expect(rig.result()).toMatch(/^The subagent failed\. Stopped: the same call failed 3 times.*never allows/);
  expect((await rowsOf(rig.chat)).slice(1)).toMatchObject([{ state: 'failed' }, { answer: 'Done.' }]);
});

test('a call that must ask does so on the parent’s card, one at a time, even on Auto', async () => {
  const secret = tool('files/read', 'read', (path) => `text of ${path}`);
  const prepare = (input, context) => (context.caution(`${input.path} may hold secrets.`), secret.prepare(input));
  const rig = await rigWith([{ calls: [read('.env'), read('key.pem')] }, { text: 'Read one.' }], {
    tools: [{ ...secret, prepare }],
    services: { permissions: { standingOf: async () => ({ mode: 'auto' }) } },
  });
  await rig.chat.send('Go', []);
  expect(await rig.waitingRow()).toBe(1);
  expect(await rig.card()).toMatchObject({ title: 'Subagent: files/read .env', caution: '.env may hold secrets.' });
  await rig.chat.approvals.decide(1, { allowed: false, reason: 'Private' });
  await eventually(async () => expect(await rig.card()).toMatchObject({ state: 'waiting', timesAsked: 2 }));
  expect((await rig.card()).title).toBe('Subagent: files/read key.pem');
  await rig.chat.approvals.decide(1, { allowed: true });
  await rig.chat.settled();
  expect(rig.messages(2).slice(-2)).toMatchObject([
    { content: expect.stringContaining('Their reason: Private') },
    { content: 'text of key.pem' },
  ]);
  expect(await rig.card()).toMatchObject({ title: 'Subagent: Find the cache', state: 'completed' });
});

test('subagents side by side share the turn’s steps, however they vary their calls', async () => {
  const { server, say, chat, capabilities } = await chatRig({ maxSteps: 8 });
  capabilities.tools.push(delegateTool([]));
  server.reply({ calls: ['One', 'Two', 'Three'].map(delegate) });
  server.replyAlways(() => ({ calls: [read(`f${server.requests.length}`)] }));
  await say('Go');
  expect(server.requests.map(isSubagent)).toEqual([false, ...Array(7).fill(true)]);
  const ended = { state: 'cancelled', summary: 'The turn reached a limit' };
  const paused = { notice: { title: 'Paused after 8 steps.', remedy: 'continue' } };
  expect((await rowsOf(chat)).slice(1)).toMatchObject([ended, ended, ended, paused]);
});

test('it retries an overload on its own card, and does not sit out a long wait', async () => {
  let shown;
  const sleep = async () => void (shown = [(await rig.card()).summary, rig.chat.status.activity.kind]);
  const rig = await rigWith([{ status: 503 }, { status: 429, headers: { 'retry-after': '86400' } }], {
    services: { sleep },
  });
  await rig.say('Go');
  expect(shown).toEqual([expect.stringMatching(/^Retrying in 1 s/), 'tools']);
  expect(await rig.card()).toMatchObject({ state: 'failed', summary: expect.stringContaining('24 hours') });
});

test('the deadline does not end it, Stop does, and what it had used is still stored', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'], shouldAdvanceTime: true });
  onTestFinished(() => void vi.useRealTimers());
  // Over the deadline in all, though each of its calls is within it.
  const slow = tool('files/read', 'read', () => (vi.advanceTimersByTime(DEADLINE_MS * 0.75), 'text'));
  const step = (path) => ({ calls: [read(path)], inputTokens: 10 });
  const rig = await rigWith([step('a'), step('b'), { text: 'So far so', holdAfter: 'So far' }], { tools: [slow] });
  await rig.chat.send('Go', []);
  await rig.handles[2].held;
  rig.chat.stop();
  await Promise.all([rig.chat.settled(), rig.handles[2].hungUp]);
  expect((await eventsOf(rig.chat)).find(({ type }) => type === 'call-ended')).toMatchObject({
    outcome: 'cancelled',
    card: { data: { callCount: 2, transcript: expect.any(String) } },
  });
  const spent = (await eventsOf(rig.chat)).filter(({ type }) => type === 'spent');
  expect(spent.map(({ usage }) => usage.inputTokens)).toEqual([10, 10, undefined]);
  expect(rig.server.requests).toHaveLength(4);
});

test('a message that steers goes to the parent, not to the subagent', async () => {
  const rig = await rigWith([{ calls: [read('a')], holdAfter: '' }, { text: 'Found.' }]);
  await rig.chat.send('Go', []);
  await rig.handles[0].held;
  await rig.chat.enqueue({ text: 'Hurry', attachments: [], steers: true });
  rig.handles[0].release();
  await rig.chat.settled();
  expect(JSON.stringify(rig.messages(2))).not.toContain('Hurry');
  expect(rig.result()).toBe('Hurry');
});

test('it works in Plan mode, and is not offered in a chat that is limited to one file', async () => {
  const planning = await rigWith([{ text: 'Found.' }]);
  await planning.chat.choose({ mode: 'plan' });
  await planning.say('Go');
  expect(planning.result()).toBe('Found.');

  const limited = await rigWith([], { tools: [{ ...tool('files/read', 'read', String), needs: 'file' }] });
  await limited.chat.setScope({ kind: 'file', uri: 'file:///a', path: 'a' });
  await limited.say('Go');
  expect(toolsIn(limited.server.requests[0])).toEqual(['files_read']);
  expect(limited.server.requests.some(isSubagent)).toBe(false);
});
