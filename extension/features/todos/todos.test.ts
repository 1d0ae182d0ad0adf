import { expect, test, vi } from 'vitest';
import { chatRig, rowsOf } from '../../testing/chat-rig';
import { exportTranscript } from '../chat/export';
import { latestTodos } from './latest-todos';
import { manageTodos } from './manage-todos';

const list = (...statuses) => statuses.map((status, position) => ({ title: `Task ${position}`, status }));

/** Each turn is three rows: the message, the call and the reply. */
async function rigWith(...lists) {
  const rig = await chatRig({ tools: [manageTodos] });
  async function write(todos) {
    rig.server.reply({ calls: [{ name: 'ui_manage_todos', arguments: { todos } }] });
    rig.server.reply({ text: 'Noted.' });
    await rig.say('Go');
  }
  for (const todos of lists) await write(todos);
  return { ...rig, write };
}

test('the row says that the count is the model’s own, and a bad list replaces nothing', async () => {
  const { chat, messages } = await rigWith(list('done', 'in_progress', 'pending'), list('finished'));
  expect((await rowsOf(chat))[1]).toMatchObject({ state: 'completed', summary: '1 of 3 marked done' });
  expect(messages().at(-1).content).toContain('do not fit');
  expect((await rowsOf(chat)).at(-2)).toMatchObject({ state: 'failed', summary: 'Invalid arguments: todos' });
  expect(await latestTodos(chat.log)).toEqual({ row: 1, todos: list('done', 'in_progress', 'pending') });
});

test('the latest list follows rewind, restore, fork and reload', async () => {
  const { chat, chats, afterCrash, write } = await rigWith(list('pending'), list('in_progress'), list('done'));
  const rowIn = async ({ log }) => (await latestTodos(log))?.row;
  expect(await rowIn(chat)).toBe(7);
  expect(await rowIn(await chats.get(await chats.fork(chat.id, 3)))).toBe(4);
  await chat.rewind(6);
  expect(await rowIn(chat)).toBe(4);
  await write(list('done', 'done'));
  expect(await rowIn(chat)).toBe(11);
  // Two steps back: what came before this turn had itself been set aside.
  await chat.rewind(10);
  expect(await rowIn(chat)).toBe(4);
  expect(await rowIn(await afterCrash())).toBe(4);
  await chat.rewind(0);
  expect(await rowIn(chat)).toBeUndefined();
  await chat.restore(9);
  expect(await rowIn(chat)).toBe(7);
});

test('finding it does not read the rest of a long chat', async () => {
  const { chat, storage, openWindow } = await rigWith(list('pending'));
  for (let row = 3; row < 200; row++) chat.log.append({ type: 'user', row, text: 'x'.repeat(8000), attachments: [] });
  await chat.log.flush();
  const read = vi.fn(storage.read);
  const { chat: reopened } = await openWindow({ ...storage, read });
  read.mockClear();
  expect(await latestTodos(reopened.log)).toMatchObject({ row: 1 });
  expect(read).toHaveBeenCalledTimes(1);
});

test('an export has the tasks, as text', async () => {
  const { chat } = await rigWith([...list('done', 'in_progress'), { title: '<b>\n# Last', status: 'pending' }]);
  expect(await exportTranscript(chat.log)).toContain('- [x] Task 0\n- [ ] Task 1 (in progress)\n- [ ] \\<b> # Last');
});

test('“completed” is taken for done, though the schema asks for one of its own three words', async () => {
  const { chat, server } = await rigWith(list('completed'));
  expect((await latestTodos(chat.log)).todos).toEqual(list('done'));
  expect(server.requests[0].body.tools[0].function.parameters.properties.todos.items).toMatchObject({
    properties: { status: { enum: ['pending', 'in_progress', 'done'] } },
    required: ['title', 'status'],
  });
});
