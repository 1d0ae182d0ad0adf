import { describe, expect, it, vi } from 'vitest';
import { toolsOn } from './testing/tools';

const KEY = '-----BEGIN OPENSSH PRIVATE KEY-----\nneedle\n';

describe('hidden files', () => {
  const files = {
    '.outriggerignore': 'private/\n*.csv',
    '.gitignore': '!private/\n!*.csv\nboth.csv',
    'app/.outriggerignore': 'local.txt',
    ...Object.fromEntries(
      ['private/a', 'both.csv', 'app/x.csv', 'app/deep/local.txt', 'app/deep/shown'].map((name) => [name, 'needle']),
    ),
  };

  it('are never listed, searched or named as skipped', async () => {
    const { call } = await toolsOn(files);
    expect(await call('list_files')).toBe(
      '.gitignore\n.outriggerignore\napp/\napp/.outriggerignore\napp/deep/\napp/deep/shown',
    );
    for (const path of [undefined, 'app', 'app/deep']) {
      expect(await call('search_text', { query: 'needle', path })).toBe('app/deep/shown:1: needle');
    }
  });

  it.each([
    ['read_file', { path: 'private/a' }],
    ['list_files', { path: 'private' }],
    ['search_text', { path: 'app/x.csv', query: 'needle' }],
    ['write_file', { path: 'private/new', content: '' }],
    ['replace_text', { path: 'both.csv', oldText: 'needle', newText: '' }],
  ])('are refused by %s', async (tool, input) => {
    await expect((await toolsOn(files)).prepare(tool, input)).rejects.toThrow('has hidden');
  });

  it('include all of a folder whose list cannot be read', async () => {
    const { call } = await toolsOn({ 'app/.outriggerignore': new Uint8Array([97, 0]), 'app/a': '' });
    expect(await call('list_files')).toBe('app/\n[Skipped, unreadable: app]');
    await expect(call('list_files', { path: 'app' })).rejects.toThrow('could not be read');
  });
});

describe('secrets', () => {
  const files = { '.env': 'A=needle', deploy: KEY, '.env.example': 'A=needle' };

  it.each([
    ['.env', 1],
    ['deploy', 1],
    ['.env.example', 0],
    ['missing/.env', 0],
  ])('reading %s gives %i reasons to ask', async (path, count) => {
    const { prepare, context } = await toolsOn(files);
    await prepare('read_file', { path });
    expect(context.cautions).toHaveLength(count);
  });

  it('are read as they are when the user approves', async () => {
    const { prepare, context, disk } = await toolsOn(files);
    const prepared = await prepare('read_file', { path: '.env' });
    await disk.put('.env', 'A=removed');
    expect((await prepared.run(context)).content).toMatch(/1\|A=removed$/);
  });

  it('are not read when they appear after the call was prepared', async () => {
    const { prepare, context, disk } = await toolsOn();
    const prepared = await prepare('read_file', { path: 'deploy' });
    await disk.put('deploy', KEY);
    await expect(prepared.run(context)).rejects.toThrow('changed while this call waited');
  });

  it('stay out of a search, which says so', async () => {
    const { call } = await toolsOn(files);
    expect(await call('search_text', { query: 'needle' })).toMatch(
      /^.env.example:1: A=needle\n\[Skipped, may hold secrets: (.env, deploy|deploy, .env)\]$/,
    );
    expect(await call('search_text', { query: 'needle', path: '.env' })).toMatch(/^No matches/);
  });
});

it('reads an ordinary file from the disk once', async () => {
  const { call, disk } = await toolsOn({ f: 'a' });
  const clock = vi.spyOn(performance, 'now').mockReturnValue(0);
  const read = vi.spyOn(disk.workspace, 'read');
  await call('read_file', { path: 'f' }).finally(() => clock.mockRestore());
  expect(read).toHaveBeenCalledOnce();
});

describe('a name that only looks right', () => {
  it.each([
    ['a\u202Fb.txt', 'a b.txt', '"a\\u202fb.txt"'],
    ['e\u0301/e\u0301.txt', 'é/é.txt', '"e\\u0301/e\\u0301.txt"'],
    ['说明v2.md', '说明 v2.md', '"说明v2.md"'],
  ])('reads %s for %s, but only offers it for an edit', async (onDisk, path, spelling) => {
    const { call, disk } = await toolsOn({ [onDisk]: 'a' });
    expect(await call('read_file', { path })).toContain(`[Its exact path is ${spelling}.]\n1|a`);
    await expect(call('replace_text', { path, oldText: 'a', newText: 'b' })).rejects.toThrow(spelling);
    await call('replace_text', { path: JSON.parse(spelling), oldText: 'a', newText: 'b' });
    expect(await disk.text(onDisk)).toBe('b');
  });

  it('gives way to the exact name, and is not guessed among several', async () => {
    const { call } = await toolsOn({ 'a b': 'exact', 'a\u00A0b': '', 'c\u00A0d': '', 'c\u202Fd': '' });
    expect(await call('read_file', { path: 'a b' })).toMatch(/\)\n1\|exact$/);
    await expect(call('read_file', { path: 'c d' })).rejects.toThrow('does not exist. Find');
  });

  it('has the permissions of the file that it leads to', async () => {
    const { prepare, call, context } = await toolsOn({ '.outriggerignore': 'ab', ab: '', '.env': '' });
    await expect(call('read_file', { path: 'a b' })).rejects.toThrow('a b does not exist. Find');
    await prepare('read_file', { path: '. env' });
    expect(context.cautions).toEqual([expect.stringContaining('.env may hold secrets')]);
  });
});
