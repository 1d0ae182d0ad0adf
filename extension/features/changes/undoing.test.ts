import { expect, it, vi } from 'vitest';
import { eventually } from '../../../shared/testing/waiting';
import { change, editsOn } from '../../core/edits/testing/edits';
import { undoChange } from '../../core/edits/undo';
import { readProposal } from '../../core/edits/proposal';
import { changesRig } from './testing/rig';

it('reverts and redoes a change, and a later window knows that from one read', async () => {
  const { rig, turn, rpc, chatId, snapshot, openWindow } = await changesRig({ a: '0' });
  const { ids } = await turn('Go', { a: '1', 'x/new': 'N' });
  await rpc.request('changes/undo', { id: ids[1] });
  expect(await snapshot()).toEqual({ a: '1' });

  const [read, list] = [vi.fn(rig.storage.read), vi.fn(rig.storage.list)];
  const later = await openWindow({ ...rig.storage, read, list });
  expect(await later.summary()).toMatchObject({ hasRecords: true, fileCount: 1, undone: { [ids[1]]: 'all' } });
  const paths = [...read.mock.calls, ...list.mock.calls].flat().filter((path) => path.startsWith('changes'));
  expect(paths).toEqual([`changes/summaries/${chatId}.json`]);

  await later.rpc.request('changes/redo', { id: ids[1] });
  expect(await snapshot()).toEqual({ a: '1', 'x/new': 'N' });
  expect((await later.list()).records.map(({ title, action }) => [title, action])).toEqual([
    ['Redo: Create x/new', 'undo'],
    ['Undo: Create x/new', undefined],
    ['Create x/new', 'undo'],
    ['Edit a', 'undo'],
  ]);
  await expect(later.rpc.request('changes/redo', { id: ids[1] })).rejects.toThrow('already been redone');
});

it('refuses to revert or redo over a later change', async () => {
  const { turn, rpc, disk } = await changesRig({ a: '0' });
  const [first] = (await turn('One', { a: '1' })).ids;
  const [second] = (await turn('Two', { a: '2' })).ids;
  await expect(rpc.request('changes/undo', { id: first })).rejects.toThrow('a has changed since');
  await rpc.request('changes/undo', { id: second });
  await disk.put('a', 'mine');
  await expect(rpc.request('changes/redo', { id: second })).rejects.toThrow('Nothing was redone. a has changed since');
  expect(await disk.text('a')).toBe('mine');
});

it('tells apart changes that leave the same bytes', async () => {
  const { edits, chatId, rpc, summary } = await changesRig();
  const created = await change(edits, { a: 'A' }, { chatId });
  const deleted = await change(edits, { a: null }, { chatId });
  const folder = await change(edits, { 'empty/': null }, { chatId });
  const ids = [created.id, deleted.id, folder.id];
  const undone = () => summary().then((shown) => ids.filter((id) => id in shown.undone));
  await rpc.request('changes/undo', { id: deleted.id });
  await rpc.request('changes/redo', { id: deleted.id });
  expect(await undone()).toEqual([]);
  for (const { id } of [deleted, created, folder]) await rpc.request('changes/undo', { id });
  expect(await undone()).toEqual(ids);
});

it('lists net counts with unsaved text, a page at a time, and stores a file’s diff', async () => {
  const { turn, list, disk, rpc, chat, chatId } = await changesRig({ a: '0\nkept\n', same: 's' });
  await turn('One', { a: '1\nkept\n', b: 'B\n', same: 't' });
  await turn('Two', { a: '2\nkept\n', same: 's' });
  disk.type('a', '2\nkept\ntyped\n');
  expect((await list()).files).toMatchObject([
    { path: 'a', action: 'edit', added: 2, removed: 1 },
    { path: 'b', action: 'create', added: 1, removed: 0 },
  ]);
  expect(await list(1)).toMatchObject({ files: [{ path: 'a' }], fileCount: 2, records: [{}], recordCount: 5 });
  const proposal = await rpc.request('changes/file-diff', { chatId, uri: disk.uriOf('a') });
  expect(await readProposal(chat.log.blobs, proposal)).toMatchObject([
    { before: '0\nkept\n', after: '2\nkept\ntyped\n' },
  ]);
  await expect(rpc.request('changes/file-diff', { chatId, uri: disk.uriOf('z') })).rejects.toThrow('has not changed');
});

it('undoes one file of a change, and both ends of a move together', async () => {
  const { edits, chatId, rpc, disk, snapshot, summary } = await changesRig({ a: '0', b: '0', old: 'moved' });
  const both = await change(edits, { a: '1', b: '1' }, { chatId });
  await change(edits, { 'x/new': { from: 'old' } }, { chatId });
  await change(edits, { 'x/new': 'edited' }, { chatId });
  for (const name of ['a', 'x/new']) await rpc.request('changes/undo-file', { chatId, uri: disk.uriOf(name) });
  expect(await snapshot()).toEqual({ a: '0', b: '1', old: 'moved' });
  expect(await summary()).toMatchObject({ fileCount: 1, undone: { [both.id]: 'some' } });
});

it('removes one backup or all, and leaves the files alone', async () => {
  const { rig, turn, list, rpc, chatId, snapshot } = await changesRig({ a: '0', b: '0' });
  const { ids } = await turn('Go', { a: '1', b: '1' });
  await rpc.request('changes/remove-backups', { chatId, id: ids[0] });
  expect(await list()).toMatchObject({ backupCount: 1, files: [{ obstacle: 'backup removed' }, { added: 1 }] });
  await expect(rpc.request('changes/undo', { id: ids[0] })).rejects.toThrow('a has no backup any more');
  await rpc.request('changes/remove-backups', { chatId });
  expect(await rig.storage.list(`changes/${ids[1]}`)).toEqual(['record.json']);
  expect(await snapshot()).toEqual({ a: '1', b: '1' });
});

it('undoes a change of a deleted chat without bringing the chat back', async () => {
  const { rig, turn, rpc, chats, chatId, disk } = await changesRig({ a: '0' });
  const [id] = (await turn('Go', { a: '1' })).ids;
  await chats.delete(chatId);
  await rpc.request('changes/undo', { id });
  expect(await disk.text('a')).toBe('0');
  expect(await rig.storage.list('chats')).toEqual([]);
});

it('makes room on a full disk by removing backups', async () => {
  const { rig, turn, chatId, openWindow } = await changesRig({ a: '0' });
  const [id] = (await turn('Go', { a: '1' })).ids;
  const hasRoom = async () => !(await rig.storage.read(`changes/${id}/backup`));
  const write = async (path, bytes) =>
    (await hasRoom()) ? rig.storage.write(path, bytes) : Promise.reject(new Error('ENOSPC'));
  const { rpc, list } = await openWindow({ ...rig.storage, write });
  await rpc.request('changes/remove-backups', { chatId });
  expect([await hasRoom(), (await list()).backupCount]).toEqual([true, 0]);
});

it('leaves a newer release’s record and its backup as they are', async () => {
  const { rig, turn, rpc, chatId, edits } = await changesRig({ a: '0' });
  const [id] = (await turn('Go', { a: '1' })).ids;
  const newer = Buffer.from(JSON.stringify({ ...(await edits.journal.find(id)), version: 2, more: true }));
  await rig.storage.write(`changes/${id}/record.json`, newer);
  await expect(rpc.request('changes/remove-backups', { chatId })).rejects.toThrow('A newer Outrigger');
  expect(await rig.storage.read(`changes/${id}/record.json`)).toEqual(newer);
  expect(await rig.storage.list(`changes/${id}`)).toContain('backup');
});

it('counts an edit whose window ended before it wrote the summary', async () => {
  const { rig, disk, chatId, openWindow } = await changesRig({ a: '0' });
  await change(editsOn(disk.workspace, rig.storage).edits, { a: '1' }, { chatId, row: 3 });
  const { edits, summary } = await openWindow();
  await edits.changeMadeBy(chatId, 3);
  await eventually(async () => expect(await summary()).toMatchObject({ fileCount: 1 }));
  await eventually(async () => expect(await rig.storage.list('changes/summaries')).toEqual([`${chatId}.json`]));
});

it('shows a change as reverted once Revert finds that it already is', async () => {
  const { rig, disk, turn, rpc, summary } = await changesRig({ a: '0' });
  const [id] = (await turn('Go', { a: '1' })).ids;
  await undoChange(editsOn(disk.workspace, rig.storage).edits, id, 9);
  await expect(rpc.request('changes/undo', { id })).rejects.toThrow('already been undone');
  expect((await summary()).undone).toEqual({ [id]: 'all' });
});

it('tells the model of a change that another window reverted', async () => {
  const { rig, turn, openWindow } = await changesRig({ a: '0' });
  const [id] = (await turn('Go', { a: '1' })).ids;
  const { contextSources } = rig.capabilities;
  await (await openWindow()).rpc.request('changes/undo', { id });
  rig.capabilities.contextSources = contextSources;
  await turn('More');
  expect(JSON.stringify(rig.messages())).toContain('took back your change #1 to a');
});
