import { expect, test } from 'vitest';
import { png } from '../../../testing/images';
import { changesRig } from '../../changes/testing/rig';
import { saveFromCard } from './save-from-card';

const OLD = new Uint8Array([0, 1, 2, 255]);

test('Save on a card replaces a file only when told to, and a rewind takes it back', async () => {
  const rig = await changesRig({ 'plot.png': OLD });
  const { chatId, disk, rpc } = rig;
  const { row } = await rig.turn('Plot it');
  const blob = await rig.chat.log.blobs.put(png(4, 4));
  const save = (path: string, overwrite?: boolean) => saveFromCard(rig, { chatId, blob, path, overwrite });

  expect(await save('plot.png')).toEqual({ status: 'exists', path: 'plot.png' });
  expect(await disk.bytes('plot.png')).toEqual(Buffer.from(OLD));
  expect(await save('plot.png', true)).toEqual({ status: 'saved', path: 'plot.png' });
  expect(await save('out/new.png')).toEqual({ status: 'saved', path: 'out/new.png' });
  expect([await disk.bytes('plot.png'), await disk.bytes('out/new.png')]).toEqual([png(4, 4), png(4, 4)]);
  expect((await rig.list()).files).toMatchObject([
    { action: 'edit', obstacle: 'binary' },
    { action: 'create', obstacle: 'binary' },
  ]);

  const { digest } = await rpc.request('changes/plan-rewind', { chatId, row });
  await rpc.request('changes/rewind', { chatId, row, files: digest, conversation: false });
  expect(await disk.bytes('plot.png')).toEqual(Buffer.from(OLD));
  expect(await disk.workspace.stat(disk.uriOf('out'))).toBeUndefined();
});

test('it refuses a path outside the workspace, a folder, unsaved work and Restricted Mode', async () => {
  const rig = await changesRig({ 'notes/a.txt': 'a' });
  const blob = await rig.chat.log.blobs.put('new');
  const save = (path: string) => saveFromCard(rig, { chatId: rig.chatId, blob, path, overwrite: true });
  rig.disk.type('notes/a.txt', 'mine');

  await expect(save('../a.txt')).rejects.toThrow('outside the workspace');
  await expect(save('notes')).rejects.toThrow('not a regular file');
  await expect(save('notes/a.txt')).rejects.toThrow('unsaved changes');
  rig.disk.workspace.isTrusted = () => false;
  await expect(save('b.txt')).rejects.toThrow('needs a trusted workspace');
  expect(await rig.snapshot()).toEqual({ 'notes/a.txt': 'a' });
});
