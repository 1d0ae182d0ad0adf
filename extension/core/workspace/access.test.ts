import { describe, expect, it } from 'vitest';
import { reachPath } from './access';
import { diskWorkspace } from './testing/disk-workspace';

async function reacher(...setup: Parameters<typeof diskWorkspace>) {
  const disk = await diskWorkspace(...setup);
  /** Gives the reasons for which the call would ask. */
  async function reach(path, intent = 'read', scope?) {
    const cautions = new Set();
    await reachPath(disk.workspace, { scope, caution: (reason) => cautions.add(reason) }, path, intent);
    return [...cautions].join(' ');
  }
  return { disk, reach };
}

describe('hidden files', () => {
  const files = {
    '.outriggerignore': 'private/\n*.csv\n!public.csv\ncafé.txt',
    'app/.outriggerignore': '/local.txt\n!*.csv',
    'private/a': '',
  };

  it.each(['private', 'private/a', 'PRIVATE/new', 'app/../x.csv', 'app/x.csv', 'app/local.txt', 'cafe\u0301.txt'])(
    'refuses %s, whether it exists or not',
    async (path) => {
      const { reach } = await reacher(files);
      await expect(reach(path, 'look')).rejects.toThrow('has hidden');
    },
  );

  it.each(['public.csv', 'local.txt', 'app/deep/local.txt'])('reaches %s', async (path) => {
    expect(await (await reacher(files)).reach(path)).toBe('');
  });

  it.each(['\uFEFFapp/keys\r\n', '  app/keys\t', 'app\\keys\\', './app/keys'])(
    'understands the line %j',
    async (line) => {
      const { reach } = await reacher({ '.outriggerignore': line });
      await expect(reach('app/keys/a')).rejects.toThrow('has hidden');
      expect(await reach('app/a')).toBe('');
    },
  );

  it('refuses a link to one, without naming its target', async () => {
    const { reach, disk } = await reacher(files);
    await disk.link('alias', 'private/a');
    await expect(reach('alias')).rejects.toThrow('has hidden alias from');
  });

  it('hides them from a workspace folder that lies inside another', async () => {
    const { reach } = await reacher({ '.outriggerignore': '/app/keys' }, { folders: ['app', '.'] });
    await expect(reach('0:keys/a')).rejects.toThrow('has hidden');
    expect(await reach('0:app/keys')).toBe('');
  });

  it('hides everything below a list that cannot be read', async () => {
    const { reach } = await reacher({ 'app/.outriggerignore': new Uint8Array([97, 0]) });
    await expect(reach('app/a')).rejects.toThrow('app/.outriggerignore could not be read');
    expect(await reach('a')).toBe('');
  });
});

it.each(['.git/config', 'app/.VSCode/tasks.json', '.devcontainer/x', '.outrigger/x', '.outriggerignore', 'alias/x'])(
  'asks before a write to %s, but not before a read',
  async (path) => {
    const { reach, disk } = await reacher({ '.vscode/x': '' });
    await disk.link('alias', '.vscode');
    expect([await reach(path, 'write'), await reach(path)]).toEqual([expect.stringContaining('approval'), '']);
  },
);

it('asks for a secret under either name of a link, unless it is only looked at', async () => {
  const { reach, disk } = await reacher({ '.env': '', plain: '' });
  await Promise.all([disk.link('alias', '.env'), disk.link('a.key', 'plain')]);
  for (const path of ['.env', 'alias', 'a.key']) {
    expect([await reach(path), await reach(path, 'look')]).toEqual([expect.stringContaining('secrets'), '']);
  }
});

it('keeps a chat that is limited to one file to that file', async () => {
  const { reach, disk } = await reacher({ a: '', b: '' });
  const scope = { kind: 'file', uri: disk.uriOf('a'), path: 'a' };
  expect(await reach('./a', 'write', scope)).toBe('');
  await expect(reach('b', 'look', scope)).rejects.toThrow('limited this chat to a');
});

describe('a protected place under another name', () => {
  it.each(['.vscode', '.git/hooks', 'app/.devcontainer'])(
    'asks where %s is itself a workspace folder',
    async (name) => {
      const { reach } = await reacher({}, { folders: ['.', name] });
      expect([await reach('1:x', 'write'), await reach('0:x', 'write')]).toEqual([
        expect.stringContaining('approval'),
        '',
      ]);
    },
  );

  it('asks where the workspace holds the editor’s own settings', async () => {
    const { reach, disk } = await reacher({ '.config/Code/User/settings.json': '{}' });
    disk.workspace.editorFolders.push(disk.uriOf('.config/Code/User'));
    expect(await reach('.config/Code/User/settings.json', 'write')).toContain('VS Code’s own files');
    expect(await reach('.config/other', 'write')).toBe('');
  });

  it('asks where the workspace folder is a link to one', async () => {
    const { reach, disk } = await reacher({ '.git/hooks/x': '' });
    await disk.link('alias', '.git/hooks');
    disk.workspace.folders = () => [{ name: 'alias', uri: disk.uriOf('alias') }];
    expect(await reach('x', 'write')).toContain('.git');
  });

  it.each([
    ['.vscode', 'shared', 'shared/tasks.json'],
    ['.git/hooks', '../shared', 'shared/pre-commit'],
    ['.devcontainer/devcontainer.json', '../shared/list', 'shared/list'],
    ['.outriggerignore', 'shared/list', 'shared/list'],
    ['shared/.outriggerignore', 'list', 'shared/list'],
  ])('asks where %s is a link to %s', async (link, target, path) => {
    const { reach, disk } = await reacher({ 'shared/list': '', '.git/HEAD': '', '.devcontainer/Dockerfile': '' });
    await disk.link(link, target);
    expect([await reach(path, 'write'), await reach('other', 'write')]).toEqual([expect.stringContaining(link), '']);
  });
});
