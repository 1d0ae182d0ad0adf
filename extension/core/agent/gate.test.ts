import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { chatRig, read, rowsOf, tool, write } from '../../testing/chat-rig';
import { readToolDetails } from '../chat/read-rows';
import { DEADLINE_MS } from './call-context';

function latch() {
  let open!: () => void;
  return { opened: new Promise<void>((resolve) => (open = resolve)), open };
}

test('reads run side by side, and a write waits for those before it and holds back those after', async () => {
  const order: string[] = [];
  const second = latch();
  const tools = [
    tool('files/read', 'read', async (path) => {
      if (path === 'a') await second.opened;
      order.push(`read ${path}`);
      second.open();
      return path;
    }),
    tool('files/write', 'write', (path) => String(order.push(`write ${path}`))),
  ];
  const { server, chat, waitingRow } = await chatRig({ tools });
  server.reply({ calls: [read('a'), read('b'), write('c'), write('d'), read('e')] });
  server.reply({ text: 'Done.' });
  await chat.send('Go', []);

  const first = await waitingRow();
  expect(order).toEqual(['read b', 'read a']);
  await expect(async () => chat.approvals.decide(first + 1, { allowed: true })).rejects.toThrow('no longer waiting');
  await chat.approvals.decide(first, { allowed: true });
  expect(await waitingRow()).toBe(first + 1);
  await chat.approvals.decide(first + 1, { allowed: true });
  await chat.settled();
  expect(order).toEqual(['read b', 'read a', 'write c', 'write d', 'read e']);
});

test('a denied write does not run, and the model gets the reason', async () => {
  const { server, chat, waitingRow, written, messages } = await chatRig();
  server.reply({ calls: [write('a')] });
  server.reply({ text: 'Understood.' });
  await chat.send('Go', []);
  const row = await waitingRow();
  await chat.approvals.decide(row, { allowed: false, reason: 'Use b.' });
  await expect(async () => chat.approvals.decide(row, { allowed: true })).rejects.toThrow('no longer waiting');
  await chat.settled();

  expect(written).toEqual([]);
  expect((await rowsOf(chat))[row]).toMatchObject({ state: 'denied', summary: 'Use b.' });
  expect(messages().at(-1)!.content).toMatch(/denied.*Use b\./);
});

describe.each(['openai-compatible', 'anthropic', 'ollama'])('with %s', (provider) => {
  test.each(['Stop', 'a crash'])('every call has one result after %s during the second of three', async (ending) => {
    const { server, chat, waitingRow, written, afterCrash, say } = await chatRig({ profile: { provider } });
    server.reply({ calls: [read('a'), write('b'), read('c')] });
    await chat.send('Go', []);
    await waitingRow();
    const next = ending === 'Stop' ? chat : await afterCrash();
    chat.stop();
    await chat.settled();

    server.reply({ text: 'Hello.' });
    await say('hi', next);
    const rows = await rowsOf(next);
    expect(rows.slice(1, 4)).toMatchObject([{ state: 'completed' }, { state: 'cancelled' }, { state: 'cancelled' }]);
    expect(rows.at(-1)).toMatchObject({ answer: 'Hello.' });
    expect(server.rejections).toEqual([]);
    expect(written).toEqual([]);
  });

  test('a history with made-up tool names is still accepted', async () => {
    const { server, chat, say } = await chatRig({ profile: { provider } });
    server.reply({ calls: ['files/list all', 'x'.repeat(90), ''].map((name) => ({ name, arguments: { a: 1 } })) });
    server.reply({ text: 'Sorry.' });
    await say('Go');
    expect(server.rejections).toEqual([]);
    expect((await rowsOf(chat)).at(-1)).toMatchObject({ answer: 'Sorry.' });
  });

  test('an empty result reaches the model as visible text', async () => {
    const { server, say } = await chatRig({ profile: { provider }, tools: [tool('files/read', 'read', () => ' ')] });
    server.reply({ text: '\n', calls: [read('a')] });
    server.reply({ text: 'Done.' });
    await say('Go');
    expect(server.rejections).toEqual([]);
    expect(JSON.stringify(server.requests[1]!.body)).toContain('(no output)');
  });
});

test('Stop lets a write that has begun finish, and reports it as done', async () => {
  const [begun, finish] = [latch(), latch()];
  const slow = tool('files/write', 'write', () => (begun.open(), finish.opened.then(() => 'Saved.')));
  const { server, chat, waitingRow } = await chatRig({ tools: [slow] });
  server.reply({ calls: [write('a')] });
  await chat.send('Go', []);
  await chat.approvals.decide(await waitingRow(), { allowed: true });
  await begun.opened;
  chat.stop();
  finish.open();
  await chat.settled();
  expect((await rowsOf(chat))[1]).toMatchObject({ state: 'completed' });
  expect(server.requests).toHaveLength(1);
});

test.each(['read', 'write'] as const)('a %s that hangs ends at the deadline', async (effect) => {
  const begun = latch();
  const hangs = tool('files/read', effect, () => (begun.open(), new Promise(() => {})));
  const { server, chat, waitingRow } = await chatRig({ tools: [hangs] });
  server.reply({ calls: [read('a')] });
  server.reply({ text: 'Gave up.' });
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'], shouldAdvanceTime: true });
  onTestFinished(() => void vi.useRealTimers());
  await chat.send('Go', []);
  if (effect === 'write') await chat.approvals.decide(await waitingRow(), { allowed: true });
  await begun.opened;
  vi.advanceTimersByTime(DEADLINE_MS);
  await chat.settled();
  expect((await rowsOf(chat))[1]).toMatchObject({ state: 'failed', summary: expect.stringContaining('120 seconds') });
});

test.each([
  ['files_read', '{"path": "a",', 'not valid JSON'],
  ['files_read', '["a"]', 'must be one JSON object'],
  ['files_read', '{"path": 1}', 'expected string'],
  ['files_read', '', 'at path'],
  ['made up!', '{}', 'Use one of: files_read, files_write'],
])('the call %s(%s) gets a result that the model can act on', async (name, text, advice) => {
  const { server, chat, say, messages } = await chatRig();
  server.reply({ calls: [{ name, arguments: text }] });
  server.reply({ text: 'Sorry.' });
  await say('Go');
  expect(server.rejections).toEqual([]);
  expect(messages().at(-1)!.content).toContain(advice);
  expect((await rowsOf(chat)).slice(1)).toMatchObject([{ state: 'failed' }, { answer: 'Sorry.' }]);
});

test('null stands for an argument that is left out', async () => {
  const { server, say, messages } = await chatRig();
  server.reply({ calls: [{ name: 'files_read', arguments: { path: 'a', limit: null } }] });
  server.reply({ text: 'Done.' });
  await say('Go');
  expect(messages().at(-1)!.content).toBe('text of a');
});

test('a huge result reaches the model as a reference, and Details loads all of it after a reload', async () => {
  const result = `x${'😀'.repeat(60_000)}`;
  const huge = tool('files/read', 'read', () => result);
  const { server, say, messages, afterCrash, batches } = await chatRig({ tools: [huge] });
  server.reply({ calls: [read('a')] });
  server.reply({ text: 'Done.' });
  await say('Go');

  expect(messages().at(-1)!.content).toMatch(/^\[Stored as result-1-\w{8}: 120001 characters/);
  expect(JSON.stringify(batches)).not.toContain('😀');
  expect(await readToolDetails((await afterCrash()).log, 1)).toEqual({ arguments: '{"path":"a"}', result });
});
