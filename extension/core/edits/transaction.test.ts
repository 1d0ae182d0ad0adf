import { chmod, readdir, writeFile } from 'node:fs/promises';
import { expect, it } from 'vitest';
import { resolvePath } from '../workspace/resolve-path';
import { diskWorkspace } from '../workspace/testing/disk-workspace';
import { toolContext } from '../workspace/testing/tool-context';
import { MAX_EDIT_BYTES, readTextFile } from '../workspace/text-file';
import { applyChanges } from './transaction';

async function setUp() {
  const disk = await diskWorkspace({ a: 'a', b: 'b', c: 'c' });
  const { workspace } = disk;
  const context = toolContext();
  const propose = (texts: Record<string, string>) =>
    Promise.all(
      Object.entries(texts).map(async ([path, text]) => {
        const file = await resolvePath(workspace, path);
        return { file, before: await readTextFile(workspace, file, MAX_EDIT_BYTES), text };
      }),
    );
  const apply = async (texts) => applyChanges(workspace, await propose(texts), context);
  return { disk, workspace, context, propose, apply };
}

it('journals both sides, unsaved work included, before it writes', async () => {
  const { disk, context, apply } = await setUp();
  disk.type('b', 'b typed');
  let seen;
  context.journal = async (files) => {
    const sides = files.map(({ before, after }) => [context.blobText(before), context.blobText(after)]);
    seen = { sides, onDisk: await disk.text('a') };
  };
  await apply({ a: 'A', b: 'B typed', 'new/n': 'N' });
  expect(seen).toEqual({
    onDisk: 'a',
    sides: [
      ['a', 'A'],
      ['b typed', 'B typed'],
      [undefined, 'N'],
    ],
  });
  expect(await Promise.all(['a', 'b', 'new/n'].map(disk.text))).toEqual(['A', 'B typed', 'N']);
});

it('writes nothing when the journal cannot be stored, or after Stop', async () => {
  const { disk, context, apply } = await setUp();
  context.journal = () => Promise.reject(new Error('The disk is full.'));
  await expect(apply({ a: 'A' })).rejects.toThrow('The disk is full.');
  context.journal = async () => context.stop();
  await expect(apply({ a: 'A' })).rejects.toThrow('aborted');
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
    'Could not write c: No space left. The edit was not applied.',
  );
  expect(await readdir(disk.pathOf('.'))).toEqual(['a', 'b', 'c']);
  expect(await Promise.all(['a', 'b', 'c'].map(disk.text))).toEqual(['a', 'b typed', 'c']);
});

it('names a file that it could not restore', async () => {
  const { workspace, apply } = await setUp();
  const { write } = workspace;
  let writes = 0;
  workspace.write = (uri, bytes) => (writes++ ? Promise.reject(new Error('Offline')) : write(uri, bytes));
  await expect(apply({ a: 'A', b: 'B' })).rejects.toThrow('a could not be restored (Offline).');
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

it('keeps what the user types while the journal is stored', async () => {
  const { disk, context, apply } = await setUp();
  context.journal = async () => void disk.type('b', 'typed');
  await expect(apply({ a: 'A', b: 'B' })).rejects.toThrow('b changed after this edit was proposed');
  expect(await Promise.all(['a', 'b'].map(disk.text))).toEqual(['a', 'b']);
});

it('lets only the first of two chats change the same version', async () => {
  const { disk, workspace, propose } = await setUp();
  const proposals = [await propose({ a: '1', b: '1' }), await propose({ b: '2', a: '2' })];
  const results = await Promise.allSettled(proposals.map((changes) => applyChanges(workspace, changes, toolContext())));
  expect(results.map(({ status }) => status)).toEqual(['fulfilled', 'rejected']);
  expect(await Promise.all(['a', 'b'].map(disk.text))).toEqual(['1', '1']);
});
