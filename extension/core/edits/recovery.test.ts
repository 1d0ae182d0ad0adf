import { chmod, stat } from 'node:fs/promises';
import { expect, it } from 'vitest';
import { diskWorkspace } from '../workspace/testing/disk-workspace';
import { planChanges } from './file-change';
import { change, changesFor, editsOn, TEST_CHAT } from './testing/edits';

/** A workspace whose window closed once this change was in the journal. */
async function interrupted(wanted: Parameters<typeof change>[1]) {
  const disk = await diskWorkspace({ a: 'a', b: 'b' });
  await chmod(disk.pathOf('a'), 0o755);
  const { edits, storage } = editsOn(disk.workspace);
  const plan = await planChanges(disk.workspace, await changesFor(disk.workspace, wanted));
  await edits.journal.begin({ chatId: TEST_CHAT, row: 1, title: 'Test' }, plan);
  return { disk, ...editsOn(disk.workspace, storage) };
}

it('leaves alone, and names, a file that was changed by hand after the crash', async () => {
  const { disk, edits, reports } = await interrupted({ a: 'A', b: 'B' });
  await disk.put('a', 'A');
  await disk.put('b', 'mine');
  expect(await edits.changeMadeBy(TEST_CHAT, 1)).toMatchObject({ isPartial: true });
  expect([await disk.text('a'), await disk.text('b')]).toEqual(['a', 'mine']);
  expect(reports).toEqual([expect.stringContaining('b could not be restored')]);
});

it('gives a file of a change that stands the permission bits that the crash kept from it', async () => {
  const { disk, edits } = await interrupted({ c: { from: 'a' } });
  await disk.put('c', 'a');
  await disk.workspace.remove(disk.uriOf('a'));
  await edits.recover();
  expect((await stat(disk.pathOf('c'))).mode & 0o777).toBe(0o755);
});

it.each([
  ['A', 1],
  ['a', 0],
])('tells its listeners of a change that the recovery keeps, and of no other', async (text, count) => {
  const { disk, edits } = await interrupted({ a: 'A' });
  await disk.put('a', text);
  const heard: unknown[] = [];
  edits.listeners.add((record) => heard.push(record));
  await edits.recover();
  expect(heard).toHaveLength(count);
});

it('keeps a moved file in its new place while it cannot go back to its old one', async () => {
  const disk = await diskWorkspace({ a: 'a', b: 'b' });
  const { workspace } = disk;
  const { write } = workspace;
  let room = 1;
  workspace.write = (uri, bytes) => (room-- > 0 ? write(uri, bytes) : Promise.reject(new Error('ENOSPC')));
  const { edits } = editsOn(workspace);
  await expect(change(edits, { c: { from: 'a' }, b: 'B' })).rejects.toThrow('Make room');
  expect(await disk.text('c')).toBe('a');
  await expect(change(edits, { b: null })).rejects.toThrow('no other edit can be made');

  room = Infinity;
  await edits.recover();
  expect((await workspace.list(disk.uriOf('.'))).map(({ name }) => name)).toEqual(['a', 'b']);
});

it('makes no edit over one that a newer release left unfinished', async () => {
  const disk = await diskWorkspace({ a: 'a' });
  const { edits, storage } = editsOn(disk.workspace);
  await storage.write('changes/pending/record.json', Buffer.from('{"version":2}'));
  await expect(change(edits, { a: 'A' })).rejects.toThrow('A newer Outrigger');
  expect(await disk.text('a')).toBe('a');
});
