import { describe, expect, it } from 'vitest';
import { undoChange } from '../../core/edits/undo';
import { toolsOn } from './testing/tools';

const image = Buffer.from([137, 0, 255]);

describe.each([
  ['delete_file', {}],
  ['move_file', { destination: 'new/place' }],
])('%s', (tool, more) => {
  it('always asks, takes a binary file, and can be undone', async () => {
    const { prepare, call, context, disk, edits } = await toolsOn({ image });
    const prepared = await prepare(tool, { path: 'image', ...more });
    expect(context.cautions).toEqual([expect.stringContaining('always needs your approval')]);
    const { changeId } = await prepared.run(context);
    expect(await call('list_files')).toBe(more.destination ? 'new/\nnew/place' : 'No files.');
    await undoChange(edits, changeId, 2);
    expect([await call('list_files'), await disk.bytes('image')]).toEqual(['image', image]);
  });

  it.each([
    [{ path: 'dir' }, 'dir is a folder'],
    [{ path: '.' }, 'is a folder'],
    [{ path: 'alias' }, 'alias is a symbolic link'],
    [{ path: 'none' }, 'does not exist'],
    [{ path: 'hidden' }, 'has hidden'],
    [{ path: '.outriggerignore' }, 'only the user'],
    [{ path: 'typed' }, 'unsaved changes'],
    [{ path: 'dir/f', expectedVersion: '0' }, 'not at version 0'],
    [{ path: 'image', expectedVersion: '0' }, 'has no version'],
  ])('refuses %j', async (input, message) => {
    const { prepare, disk } = await toolsOn({
      'dir/f': '',
      hidden: '',
      '.outriggerignore': 'hidden',
      typed: '',
      image,
    });
    await disk.link('alias', 'dir/f');
    disk.type('typed', 'work');
    await expect(prepare(tool, { ...input, ...more })).rejects.toThrow(message);
  });

  it('takes the version of a read, and refuses a file that changed during approval', async () => {
    const { prepare, call, context, disk } = await toolsOn({ f: '\uFEFFa' });
    const expectedVersion = /version (\w+)/.exec(await call('read_file', { path: 'f' }))[1];
    const prepared = await prepare(tool, { path: 'f', expectedVersion, ...more });
    await disk.put('f', 'newer');
    await expect(prepared.run(context)).rejects.toThrow('changed after');
    expect(await call('list_files')).toBe('f');
  });
});

it.each([
  ['a', 'b', 'never overwrites'],
  ['a', 'a', 'never overwrites'],
  ['a', 'dir', 'names a folder'],
  ['a', 'new/', 'names a folder'],
  ['a', 'b/c', 'b is a file'],
  ['a', 'hidden/a', 'has hidden'],
  ['a', '../a', 'outside the workspace'],
  ['.env', 'notes.txt', 'may hold secrets'],
  ['.env', '.env.example', 'may hold secrets'],
])('does not move %s to %s', async (path, destination, message) => {
  const { prepare } = await toolsOn({ a: '', b: '', 'dir/c': '', '.env': '', '.outriggerignore': 'hidden/' });
  await expect(prepare('move_file', { path, destination })).rejects.toThrow(message);
});

it('moves a secret to a name that guards it too', async () => {
  const { call, disk } = await toolsOn({ '.env': 'A=1' });
  expect(await call('move_file', { path: '.env', destination: 'app/.env' })).toBe('Moved .env to app/.env.');
  expect(await disk.text('app/.env')).toBe('A=1');
});

it('creates a folder with its parents, unless something is in the way', async () => {
  const { call } = await toolsOn({ f: '' });
  await call('create_directory', { path: 'a/b/' });
  expect(await call('list_files')).toBe('a/\na/b/\nf');
  await expect(call('create_directory', { path: 'a' })).rejects.toThrow('already exists, as a folder');
  await expect(call('create_directory', { path: 'f/g/h' })).rejects.toThrow('f is a file');
});

it('describes a path without opening it', async () => {
  const { call, disk, context } = await toolsOn({ 'dir/.env': 'abc', '.outriggerignore': 'hidden', hidden: '' });
  disk.type('dir/.env', 'typed');
  const stat = (path) => call('file_stat', { path });
  expect(await stat('dir/.env')).toMatch(/^dir\/.env: file, 3 bytes, modified 2\S+Z, has unsaved changes$/);
  expect(await stat('dir')).toMatch(/^dir: folder, modified/);
  expect(await stat('none')).toContain('does not exist');
  await expect(stat('hidden')).rejects.toThrow('has hidden');
  expect(context.cautions).toEqual([]);
});
