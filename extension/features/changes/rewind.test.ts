import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, it, vi } from 'vitest';
import { change } from '../../core/edits/testing/edits';
import { rowsOf } from '../../testing/chat-rig';
import { changesRig } from './testing/rig';

async function setUp(...files: Parameters<typeof changesRig>) {
  const window = await changesRig(...files);
  const { rpc, chatId, chat } = window;
  const plan = (row: number) => rpc.request('changes/plan-rewind', { chatId, row });
  const goBack = async (row: number, conversation = true) =>
    rpc.request('changes/rewind', { chatId, row, conversation, files: (await plan(row)).digest });
  return { ...window, plan, goBack, lastRow: () => chat.log.state.rowCount - 1 };
}

it('never copies or touches a nested repository or a large file, keeps a hand edit, and can be undone', async () => {
  const untouched = { 'lib/.git/HEAD': 'ref: refs/heads/main', 'lib/.git/config': '0', 'data.bin': 'x'.repeat(5e6) };
  const { rig, disk, edits, chatId, turn, plan, goBack, lastRow, snapshot } = await setUp({
    ...untouched,
    'lib/a': '0',
    b: '0',
  });
  const stats = () =>
    Promise.all(['lib/.git/HEAD', 'data.bin'].map(async (name) => (await stat(disk.pathOf(name))).ctimeMs));
  const [statsBefore, read] = [await stats(), vi.spyOn(disk.workspace, 'read')];

  const { row } = await turn('Go', { 'lib/a': '1', b: '1', 'x/new': 'N' });
  await change(edits, { 'lib/.git/config': '1' }, { chatId, row: lastRow() });
  await disk.put('b', '1, and mine');
  const changed = await snapshot();
  expect(await plan(row)).toMatchObject({
    going: [
      { path: 'lib/a', action: 'restore' },
      { path: 'x/new', action: 'remove' },
    ],
    staying: [
      { path: 'b', reason: 'has changed since' },
      { path: 'lib/.git/config', reason: 'is Git’s own' },
    ],
  });

  expect(await goBack(row)).toEqual({ text: 'Go', attachments: [] });
  const rewound = { ...untouched, 'lib/.git/config': '1', 'lib/a': '0', b: '1, and mine' };
  expect(await snapshot()).toEqual(rewound);
  await goBack(lastRow());
  expect(await snapshot()).toEqual(changed);
  await goBack(lastRow());
  expect(await snapshot()).toEqual(rewound);

  expect(await stats()).toEqual(statsBefore);
  expect(read.mock.calls.flat().filter((uri) => /HEAD|data\.bin/.test(uri))).toEqual([]);
  const stored = await readdir(rig.root, { recursive: true });
  const sizes = await Promise.all(stored.map(async (name) => (await stat(join(rig.root, name))).size));
  expect(Math.max(...sizes)).toBeLessThan(50_000);
});

it('goes back to how the files stood at the message, and names its record on the divider only if any went', async () => {
  const { rig, chat, rpc, turn, goBack, lastRow, snapshot, summary } = await setUp({ a: '0', b: '0' });
  const first = await turn('One', { a: '1', b: '1' });
  await rpc.request('changes/undo', { id: first.ids[1] });
  const second = await turn('Two', { a: '2' });
  await goBack((await turn('Three')).row);
  expect((await rowsOf(chat)).at(-1)).toEqual({ kind: 'branch', reason: 'rewound' });

  await goBack(second.row);
  expect(await snapshot()).toEqual({ a: '1', b: '0' });
  const { changeId } = (await rowsOf(chat))[lastRow()];
  expect(await summary()).toMatchObject({ filesRestored: { [changeId]: 1 }, undone: { [second.ids[0]]: 'all' } });
  await turn('Four');
  expect(JSON.stringify(rig.messages())).not.toMatch(/Two|Three|took back your change #\d to a/);
});

it('takes back the files alone, or the conversation alone', async () => {
  const { chat, chatId, rpc, turn, goBack, list, disk } = await setUp({ a: '0' });
  const { row } = await turn('Go', { a: '1' });
  expect(await goBack(row, false)).toBeUndefined();
  expect([await disk.text('a'), chat.status.replaced]).toEqual(['0', []]);
  const [newest] = (await list()).records;
  expect(newest.title).toBe('Rewind to “Go”');
  await rpc.request('changes/undo', { id: newest.id });

  expect(await rpc.request('changes/rewind', { chatId, row, conversation: true })).toEqual({
    text: 'Go',
    attachments: [],
  });
  expect([await disk.text('a'), chat.status.replaced.length]).toEqual(['1', 1]);
});

it('does nothing when more could go back than was shown, even by the time of the transaction', async () => {
  const { chat, chatId, rpc, edits, turn, plan, disk, snapshot } = await setUp({ a: '0', b: '0' });
  const { row } = await turn('Go', { a: '1', b: '1' });
  await disk.put('b', 'mine');
  const { digest } = await plan(row);
  const lock = edits.journal.lock.bind(edits.journal);
  vi.spyOn(edits.journal, 'lock').mockImplementation(() => disk.put('b', '1').then(lock));
  const going = rpc.request('changes/rewind', { chatId, row, conversation: true, files: digest });
  await expect(going).rejects.toThrow('Files changed after the list was made');
  expect([await snapshot(), chat.status.replaced]).toEqual([{ a: '1', b: '1' }, []]);
});

it('lists no folder that has to stay', async () => {
  const { turn, plan, disk } = await setUp();
  const { row } = await turn('Go', { 'x/new': 'N' });
  await disk.put('x/new', 'mine');
  expect(await plan(row)).toMatchObject({ going: [], staying: [{ path: 'x/new' }] });
});

it('refuses while the chat runs, at a row that is no message, and with nothing chosen', async () => {
  const { rig, chat, chatId, rpc, turn, plan, goBack, disk } = await setUp({ a: '0' });
  const { row } = await turn('Go', { a: '1' });
  await expect(plan(row + 1)).rejects.toThrow('one of your own messages');
  await expect(rpc.request('changes/rewind', { chatId, row, conversation: false })).rejects.toThrow('Choose the files');
  rig.server.reply({ text: 'Held here', holdAfter: 'Held' });
  await chat.send('More', []);
  for (const conversation of [true, false]) await expect(goBack(row, conversation)).rejects.toThrow('still working');
  expect(await disk.text('a')).toBe('1');
});

it('says in a fork which files only the original chat can take back', async () => {
  const { chats, chatId, rpc, turn, lastRow } = await setUp({ a: '0', b: '0' });
  await turn('One', { a: '1' });
  const { row } = await turn('Two', { b: '1' });
  const fork = await chats.fork(chatId, lastRow());
  expect(await rpc.request('changes/plan-rewind', { chatId: fork, row })).toMatchObject({
    going: [],
    staying: [{ path: 'b', reason: expect.stringContaining('before this chat was forked') }],
  });
});
