import { expect, test, vi } from 'vitest';
import { eventually } from '../../../shared/testing/waiting';
import { chatRig, read } from '../../testing/chat-rig';

const content = Array.from({ length: 80 }, (_, index) => `const line${index + 1} = "😀";`).join('\n');
const call = { name: 'files_write', arguments: { path: 'src/long.ts', content } };
const native = { calls: [read('a'), call], holdAfter: 'line60' };
const asText = { text: `<tool_call>\n${JSON.stringify(call)}\n</tool_call>`, holdAfter: 'line60' };

test.each([
  ['Chat Completions', {}, native],
  ['Responses', { api: 'responses' }, native],
  ['Anthropic', { provider: 'anthropic' }, native],
  ['calls written as text', { toolCalling: 'text' }, asText],
])(
  'with %s, a long edit shows as it is written, and is neither logged nor run until it is whole',
  async (_, profile, reply) => {
    const { server, chat, statuses, waitingRow } = await chatRig({ profile });
    const streaming = server.reply(reply);
    await chat.send('Go', []);
    await eventually(() => expect(statuses.at(-1)!.activity.lines?.at(-1)).toBe('const line60'));
    expect(statuses.at(-1)!.activity).toMatchObject({ kind: 'writing', path: 'src/long.ts', lineCount: 60 });
    expect(chat.log.state.rowCount).toBe(1);
    // There were some hundred pieces.
    expect(statuses.length).toBeLessThan(40);

    streaming.release();
    expect(await waitingRow()).toBeGreaterThan(0);
  },
);

test('a short edit, and a long call that is no edit, have no preview', async () => {
  const { server, chat } = await chatRig();
  const short = { ...call, arguments: { path: 'a', content: 'one\ntwo\n' } };
  server.reply({ calls: [{ ...call, name: 'files_read' }, short], finish: 'output-limit' });
  const activities = vi.spyOn(chat.runner, 'setActivity');
  await chat.send('Go', []);
  await chat.settled();
  expect(activities.mock.calls.flat()).toEqual([
    { kind: 'preparing' },
    { kind: 'requesting' },
    { kind: 'calling', name: 'files_read' },
    { kind: 'calling', name: 'files_write' },
    { kind: 'idle' },
  ]);
});

test('a reply that breaks off during a preview is asked for again, and its half edit never runs', async () => {
  const { server, say, waits, written, chat } = await chatRig();
  server.reply({ calls: [call], cutAfter: 'line60' });
  server.reply({ text: 'Never mind.' });
  await say('Go');
  expect([waits.length, written, chat.log.state.rowCount]).toEqual([1, [], 2]);
});
