import { chmod, readdir, rm, stat } from 'node:fs/promises';
import fc from 'fast-check';
import iconv from 'iconv-lite';
import { expect, it, vi } from 'vitest';
import { diskWorkspace } from '../workspace/testing/disk-workspace';
import { change, editsOn } from './testing/edits';
import { planUndo, undoChange } from './undo';

async function setUp(...options: Parameters<typeof diskWorkspace>) {
  const disk = await diskWorkspace(...options);
  const names = async () => (await readdir(disk.pathOf('.'), { recursive: true })).toSorted();
  return { disk, names, ...editsOn(disk.workspace) };
}

it('restores the exact bytes after a restart, in any encoding, and so does undoing that', async () => {
  const text = fc.string({ unit: fc.constantFrom('a', 'é', ' ', '\t', '\n', '\r\n', '\r'), maxLength: 20 });
  const encoding = fc.constantFrom('utf8', 'utf8bom', 'utf16le', 'utf16be', 'windows1252', 'gbk');
  const action = fc.constantFrom('edit', 'delete', 'move');
  const property = fc.asyncProperty(text, text, encoding, action, async (before, after, name, kind) => {
    const original = iconv.encode(before, name.replace('bom', ''), { addBOM: /bom|16/.test(name) });
    const { disk, edits, storage, names } = await setUp({ f: original }, { encoding: name });
    const snapshot = async () =>
      Promise.all((await names()).map(async (path) => [path, await disk.bytes(path).catch(() => 'folder')]));
    const wanted = { edit: { f: `${after}!` }, delete: { f: null }, move: { 'x/y/g': { from: 'f' } } }[kind];
    const { id } = await change(edits, wanted);
    const changed = await snapshot();

    const restarted = editsOn(disk.workspace, storage).edits;
    const undo = await undoChange(restarted, id, 2);
    expect(await snapshot()).toEqual([['f', original]]);
    await undoChange(restarted, undo.id, 2);
    expect(await snapshot()).toEqual(changed);
  });
  await fc.assert(property, { seed: 4, numRuns: 60 });
});

it('keeps a file’s permissions through a move, a deletion and their undoing', async () => {
  const { disk, edits } = await setUp({ run: '#!/bin/sh' });
  const modeOf = async (name: string) => (await stat(disk.pathOf(name))).mode & 0o777;
  await chmod(disk.pathOf('run'), 0o700);
  const moved = await change(edits, { go: { from: 'run' } });
  expect(await modeOf('go')).toBe(0o700);
  await undoChange(edits, (await change(edits, { go: null })).id, 2);
  await undoChange(edits, moved.id, 2);
  expect(await modeOf('run')).toBe(0o700);
});

it.each([
  ['b has changed since', (disk) => disk.put('b', 'later work')],
  ['b has been deleted since', (disk) => rm(disk.pathOf('b'))],
  ['b has unsaved changes', (disk) => disk.type('b', 'typed')],
])('undoes no file when %s', async (reason, act) => {
  const { disk, edits } = await setUp({ a: 'a', b: 'b' });
  const { id } = await change(edits, { a: 'A', b: 'B' });
  await act(disk);
  await expect(undoChange(edits, id, 2)).rejects.toThrow(`Nothing was undone. ${reason}.`);
  expect(await disk.text('a')).toBe('A');
});

it('says when a change is undone already, or its backup is removed or damaged', async () => {
  const { disk, edits, storage } = await setUp({ a: 'a', b: 'b', c: 'c' });
  const [a, b, c] = [await change(edits, { a: 'A' }), await change(edits, { b: 'B' }), await change(edits, { c: 'C' })];
  await undoChange(edits, a.id, 2);
  await edits.journal.removeBackups([b]);
  await storage.write(`changes/${c.id}/backup`, Buffer.from('xx'));
  await expect(undoChange(edits, a.id, 2)).rejects.toThrow('already been undone');
  await expect(undoChange(edits, b.id, 2)).rejects.toThrow('b has no backup any more');
  await expect(undoChange(edits, c.id, 2)).rejects.toThrow('is damaged');
  expect(await Promise.all(['a', 'b', 'c'].map(disk.text))).toEqual(['a', 'B', 'C']);
});

it('leaves a new folder in which the user has put a file', async () => {
  const { disk, edits, names } = await setUp();
  const { id } = await change(edits, { 'x/y/new': 'N', 'empty/': null });
  await disk.put('x/mine', 'mine');
  await undoChange(edits, id, 2);
  expect(await names()).toEqual(['x', 'x/mine']);
});

it('takes several changes back at once, but for files with other work in them, and Git’s', async () => {
  const { disk, edits } = await setUp({ a: '0', b: '0', c: 'moved', '.git/config': '0' });
  await change(edits, { a: '1', b: '1', '.git/config': '1', d: { from: 'c' } });
  await Promise.all([disk.put('b', '1, and mine'), disk.put('c', 'mine')]);
  await change(edits, { a: '2', b: '2, and mine' });

  const { writes, conflicts } = await planUndo(edits, await edits.journal.list(), { sparesGit: true });
  expect(writes.map(({ file, after }) => [file.path, String(after)])).toEqual([['a', '0']]);
  expect(conflicts.map(({ path, reason }) => `${path} ${reason}`)).toEqual([
    'b was also changed by something else in between',
    '.git/config is Git’s own',
    'd cannot be moved back',
    'c has changed since',
  ]);
});

it('keeps a file that was moved twice while its first place is taken', async () => {
  const { disk, edits } = await setUp({ a: 'moved' });
  await change(edits, { b: { from: 'a' } });
  await change(edits, { c: { from: 'b' } });
  await disk.put('a', 'mine');
  expect(await planUndo(edits, await edits.journal.list())).toMatchObject({
    writes: [],
    conflicts: [{ path: 'a' }, { path: 'c', reason: 'cannot be moved back' }],
  });
});

it('keeps a file that an undo moved back while its other place is taken', async () => {
  const { disk, edits } = await setUp({ a: 'moved' });
  const undo = await undoChange(edits, (await change(edits, { b: { from: 'a' } })).id, 2);
  await disk.put('b', 'mine');
  expect((await planUndo(edits, [undo])).writes).toEqual([]);
});

it('does not call a new folder undone while something is in it, or a file has taken its place', async () => {
  const { disk, edits, names } = await setUp();
  const { id } = await change(edits, { 'x/': null });
  await disk.put('x/mine', 'mine');
  await expect(undoChange(edits, id, 2)).rejects.toThrow('Nothing was undone. x/ is not an empty folder.');
  await rm(disk.pathOf('x'), { recursive: true });
  await disk.put('x', 'mine');
  await expect(undoChange(edits, id, 2)).rejects.toThrow('x/ is not an empty folder');
  expect(await names()).toEqual(['x']);
});

it('names a file whose folder has become a file, and takes back the rest', async () => {
  const { disk, edits } = await setUp({ 'x/y/a': 'a', b: 'b' });
  const record = await change(edits, { 'x/y/a': null, b: 'B' });
  await rm(disk.pathOf('x'), { recursive: true });
  await disk.put('x', 'mine');
  expect(await planUndo(edits, [record])).toMatchObject({
    writes: [{ file: { path: 'b' } }],
    conflicts: [{ path: 'x/y/a', reason: 'cannot come back while x is a file' }],
  });
});

it('brings back a file that a failed edit left cut short, but none that was worked on', async () => {
  const { disk, edits } = await setUp({ a: 'original' });
  const write = vi.spyOn(disk.workspace, 'write').mockImplementation(async () => {
    await disk.put('a', 'repl');
    throw new Error('EIO');
  });
  await expect(change(edits, { a: 'replacement' })).rejects.toThrow('Its backup is kept');
  write.mockRestore();
  const [{ id }] = await edits.journal.list();
  await disk.put('a', 'repl, and mine');
  await expect(undoChange(edits, id, 2)).rejects.toThrow('a has changed since');
  await disk.put('a', 'repl');
  await undoChange(edits, id, 2);
  expect(await disk.text('a')).toBe('original');
});
