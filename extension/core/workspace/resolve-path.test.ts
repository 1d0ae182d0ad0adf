import { describe, expect, it } from 'vitest';
import { parsePath } from './paths';
import { resolvePath } from './testing/resolve-path';
import { diskWorkspace } from './testing/disk-workspace';

describe('spelling', () => {
  it('reads every spelling of a path inside the workspace', async () => {
    const { workspace, pathOf, uriOf } = await diskWorkspace({ 'src/a #1%.ts': '' });
    const name = 'a #1%.ts';
    for (const path of [`./src//${name}`, `src\\${name}`, `x/../src/${name}`, `0:src/${name}`, pathOf(`src/${name}`)]) {
      expect(await resolvePath(workspace, path)).toMatchObject({ path: `src/${name}`, uri: uriOf(`src/${name}`) });
    }
  });

  it('refuses every spelling of a path outside it', async () => {
    const { workspace, pathOf, uriOf } = await diskWorkspace({ '../project-2/a': '' });
    const outside = ['..', '../a', 'x/../../a', '..\\a', '0:../a', '~/a', 'C:\\a', '\\\\server\\share\\a'];
    for (const path of [...outside, pathOf('../project-2/a'), `${pathOf('.')}/../a`, uriOf('../a')]) {
      await expect(resolvePath(workspace, path)).rejects.toThrow('outside the workspace');
    }
    await expect(resolvePath(workspace, 'src\new.ts')).rejects.toThrow('control character');
  });

  it('needs the folder’s number when there are several', async () => {
    const { workspace, pathOf } = await diskWorkspace({}, { folders: ['api', 'web'] });
    expect((await resolvePath(workspace, pathOf('web/a.ts'))).path).toBe('1:a.ts');
    for (const path of ['a.ts', '2:a.ts']) {
      await expect(resolvePath(workspace, path)).rejects.toThrow('"0:" for api, "1:" for web');
    }
  });

  it('ignores case in a Windows folder’s path, and refuses streams, devices and aliases', () => {
    const folders = () => [{ name: 'app', uri: 'file:///c%3A/Users/Me/app' }];
    const workspace = { folders, join: (uri, segments) => [uri, ...segments].join('/') };
    expect(parsePath(workspace, 'C:\\users\\ME\\app\\Src\\a.ts').path).toBe('Src/a.ts');
    expect(() => parsePath(workspace, 'D:\\Users\\Me\\app\\a.ts')).toThrow('outside the workspace');
    for (const path of ['a.ts:stream', 'C:a.ts', 'NUL', 'src/com1.txt', '.git./config', '.. /a']) {
      expect(() => parsePath(workspace, path)).toThrow('not a valid file name on Windows');
    }
  });
});

describe('links', () => {
  it('names the real file behind a link that stays inside', async () => {
    const { workspace, link } = await diskWorkspace({ 'api/real/a': '' }, { folders: ['api', 'web'] });
    await link('web/alias', '../api/real');
    expect((await resolvePath(workspace, '1:alias/new/b')).path).toBe('0:real/new/b');
  });

  it('works in a folder that was opened through a link', async () => {
    const { workspace, link, uriOf } = await diskWorkspace({ 'real/a': '' });
    await link('opened', 'real');
    workspace.folders = () => [{ name: 'opened', uri: uriOf('opened') }];
    expect((await resolvePath(workspace, 'a')).uri).toBe(uriOf('opened/a'));
  });

  it('refuses links that lead outside or nowhere', async () => {
    const { workspace, link } = await diskWorkspace({ '../outside/secret': '' });
    await Promise.all([link('dir', '../outside'), link('file', '../outside/secret'), link('gone', '../outside/new')]);
    for (const path of ['file', 'dir', 'dir/secret', 'dir/new/deeper']) {
      await expect(resolvePath(workspace, path)).rejects.toThrow('leads outside the workspace');
    }
    for (const path of ['gone', 'gone/deeper']) {
      await expect(resolvePath(workspace, path)).rejects.toThrow('target is missing');
    }
  });

  it('refuses every link on a host that cannot resolve them', async () => {
    const { workspace, link } = await diskWorkspace({ 'real/a': '' }, { resolvesLinks: false });
    await link('alias', 'real');
    expect((await resolvePath(workspace, 'real/a')).path).toBe('real/a');
    await expect(resolvePath(workspace, 'alias/a')).rejects.toThrow('cannot tell where links lead');
  });
});
