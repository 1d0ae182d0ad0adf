import { chmod, readdir, writeFile } from 'node:fs/promises';
import { expect, it } from 'vitest';
import { diskWorkspace } from '../workspace/testing/disk-workspace';
import { planChanges } from './file-change';
import { change, changesFor, editsOn, TEST_CHAT } from './testing/edits';

async function setUp() {
  const disk = await diskWorkspace({ a: 'a', b: 'b', c: 'c' });
  const { workspace } = disk;
  const { edits, storage } = editsOn(workspace);

  /** Runs `act` just before the file with this ending is stored. */
  function beforeStoring(ending: string, act: () => unknown) {
    const { write } = storage;
    storage.write = async (path, content) => {
      if (path.endsWith(ending) && !path.includes('pending')) await act();
      return write(path, content);
    };
  }
  const apply = (texts, signal?) => change(edits, texts, {}, signal);
  return { disk, workspace, edits, storage, beforeStoring, apply };
}

it('journals both sides, unsaved work included, before it writes', async () => {
  const { disk, edits, beforeStoring, apply } = await setUp();
  disk.type('b', 'b typed');
  let onDisk;
  beforeStoring('backup', async () => (onDisk = await disk.text('a')));
  const record = await apply({ a: 'A', b: 'B typed', 'new/n': 'N' });
  const backup = await edits.journal.backupOf(record);
  const textOf = async (side) => side && Buffer.from((await backup(side))!).toString();
  const sides = await Promise.all(record.files.flatMap(({ before, after }) => [textOf(before), textOf(after)]));
  expect({ onDisk, sides }).toEqual({ onDisk: 'a', sides: ['a', 'A', 'b typed', 'B typed', undefined, 'N'] });
  expect(await Promise.all(['a', 'b', 'new/n'].map(disk.text))).toEqual(['A', 'B typed', 'N']);
});

it.each(['backup', 'record.json'])('changes nothing when its %s cannot be stored', async (name) => {
  const { disk, edits, beforeStoring, apply } = await setUp();
  beforeStoring(name, () => Promise.reject(new Error('The disk is full.')));
  await expect(apply({ a: 'A', b: null })).rejects.toThrow('The disk is full.');
  expect([await disk.text('a'), await disk.text('b'), await edits.journal.list()]).toEqual(['a', 'b', []]);
});

it('writes nothing after Stop', async () => {
  const { disk, beforeStoring, apply } = await setUp();
  const stopper = new AbortController();
  beforeStoring('backup', () => stopper.abort());
  await expect(apply({ a: 'A' }, stopper.signal)).rejects.toThrow('aborted');
  expect(await disk.text('a')).toBe('a');
});

it('takes everything back when the last write tears', async () => {
  const { disk, workspace, apply } = await setUp();
  disk.type('b', 'b typed');
  const { write } = workspace;
  workspace.write = async (uri, bytes) => {
    if (Buffer.from(bytes).toString() !== 'C') return write(uri, bytes);
    await writeFile(new URL(uri), '');
    throw new Error('No space left');
  };
  await expect(apply({ a: 'A', 'new/deep/n': 'N', b: 'B', c: 'C' })).rejects.toThrow(
    'Could not write c: No space left. Nothing was changed.',
  );
  expect(await readdir(disk.pathOf('.'))).toEqual(['a', 'b', 'c']);
  expect(await Promise.all(['a', 'b', 'c'].map(disk.text))).toEqual(['a', 'b typed', 'c']);
});

it('names a file that it could not restore, and keeps its backup', async () => {
  const { workspace, edits, apply } = await setUp();
  const { write } = workspace;
  let writes = 0;
  workspace.write = (uri, bytes) => (writes++ ? Promise.reject(new Error('Offline')) : write(uri, bytes));
  await expect(apply({ a: 'A', b: 'B' })).rejects.toThrow('a could not be restored (Offline).');
  expect(await edits.journal.list()).toMatchObject([{ isPartial: true }]);
});

it('reports a failed save and leaves the unsaved work as it was', async () => {
  const { disk, workspace, apply } = await setUp();
  disk.type('a', 'typed');
  workspace.saveBuffer = () => Promise.reject(new Error('Newer on disk.'));
  await expect(apply({ a: 'edited' })).rejects.toThrow('Newer on disk.');
  expect(workspace.buffer(disk.uriOf('a'))).toEqual({ text: 'typed', isUnsaved: true });
});

it('reports a write that was dropped, and refuses a read-only file', async () => {
  const { disk, workspace, apply } = await setUp();
  workspace.write = async () => {};
  await expect(apply({ a: 'A' })).rejects.toThrow('did not last');
  await chmod(disk.pathOf('b'), 0o444);
  await expect(apply({ b: 'B' })).rejects.toThrow('b is read-only');
});

it.each([
  ['an edit', { c: 'C', a: 'A' }, 'a'],
  ['a deletion', { a: null }, 'a'],
  ['a move away', { moved: { from: 'a' } }, 'a'],
  ['a move there', { new: { from: 'b' } }, 'new'],
  ['a new file', { new: 'N' }, 'new'],
])('refuses %s where the editor’s settings say read-only', async (_, wanted, path) => {
  const { disk, workspace, apply } = await setUp();
  workspace.isMarkedReadonly = async (uri) => ['a', 'new'].map(disk.uriOf).includes(uri);
  await expect(apply(wanted)).rejects.toThrow(`made ${path} read-only, in the setting files.readonlyInclude`);
  expect(await Promise.all((await readdir(disk.pathOf('.'))).map(disk.text))).toEqual(['a', 'b', 'c']);
});

it('keeps what the user types while the journal is stored', async () => {
  const { disk, beforeStoring, apply } = await setUp();
  beforeStoring('backup', () => disk.type('b', 'typed'));
  await expect(apply({ a: 'A', b: 'B' })).rejects.toThrow('b changed after this edit was proposed');
  expect(await Promise.all(['a', 'b'].map(disk.text))).toEqual(['a', 'b']);
});

it.each(['chats', 'windows'])('lets only one of two %s change the same version', async (rivals) => {
  const { disk, workspace, edits, storage } = await setUp();
  const engines = [edits, rivals === 'chats' ? edits : editsOn(workspace, storage).edits];
  const proposals = [await changesFor(workspace, { a: '0', b: '0' }), await changesFor(workspace, { b: '1', a: '1' })];
  const results = await Promise.allSettled(
    engines.map((engine, index) =>
      engine.apply({ chatId: TEST_CHAT, row: 1, title: 'Test' }, () => planChanges(workspace, proposals[index]!)),
    ),
  );
  const winners = results.flatMap(({ status }, index) => (status === 'fulfilled' ? String(index) : []));
  expect(winners).toHaveLength(1);
  expect(await Promise.all(['a', 'b'].map(disk.text))).toEqual([winners[0], winners[0]]);
});

it('neither deletes unsaved work nor moves over a file', async () => {
  const { disk, apply } = await setUp();
  disk.type('a', 'typed');
  await expect(apply({ a: null })).rejects.toThrow('a has unsaved changes');
  await expect(apply({ c: { from: 'b' } })).rejects.toThrow('c already exists');
  await expect(apply({ b: 'B', d: { from: 'b' } })).rejects.toThrow('b is changed twice');
  expect(await Promise.all(['a', 'b', 'c'].map(disk.text))).toEqual(['a', 'b', 'c']);
});
