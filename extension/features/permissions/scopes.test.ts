import { realpath, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { tool, write } from '../../testing/chat-rig';
import { permissionRig } from './testing/rig';

const offered = ({ server }) => server.requests.at(-1).body.tools.map((spec) => spec.function.name);
const setScope = ({ rpc, chat }, scope) => rpc.request('permissions/set-scope', { chatId: chat.id, scope });

describe('choosing a scope', () => {
  it('offers and runs only the tools of that scope, and tells the model', async () => {
    const tools = [{ ...tool('one/read', 'read', () => 'one'), needs: 'file' }, tool('all/read', 'read', () => 'all')];
    const rig = await permissionRig({ files: { 'src/a.ts': '' }, tools });
    const told = () => JSON.stringify(rig.messages());
    rig.host.pickFile.mockResolvedValue(rig.disk.uriOf('src/a.ts'));
    expect(await setScope(rig, { kind: 'file' })).toBeUndefined();
    expect((await rig.call('all_read', { path: 'a' })).row.state).toBe('failed');
    expect(offered(rig)).toEqual(['one_read']);
    expect(told()).toContain('limited this chat to one file, src/a.ts');

    await setScope(rig, { kind: 'workspace' });
    const refused = await rig.call('machine_list_directory', { path: rig.disk.pathOf('.') });
    expect(refused).toMatchObject({ asked: false, row: { state: 'failed' } });
    expect(offered(rig)).toEqual(['one_read', 'all_read']);
    expect(told()).toContain('now reach the whole workspace');

    await setScope(rig, { kind: 'machine' });
    expect((await rig.call('all_read', { path: 'a' })).result).toBe('all');
    expect(offered(rig)).toEqual(['one_read', 'all_read', 'machine_read_file', 'machine_list_directory']);
  });

  it('takes one file to a new chat, with the same model and none of the earlier context', async () => {
    const rig = await permissionRig({ files: { a: '' } });
    await rig.chat.select({ model: 'test', effort: 'high' });
    await rig.call('files_read', { path: 'earlier' });
    const limited = await rig.chats.get(await setScope(rig, { kind: 'file', uri: rig.disk.uriOf('a') }));
    expect(limited.status.selection).toMatchObject({ model: 'test', effort: 'high', scope: { path: 'a' } });
    expect(rig.chat.status.selection.scope).toBeUndefined();
    rig.server.reply({ text: 'Hello.' });
    await rig.say('Hi', limited);
    expect(JSON.stringify(rig.messages())).not.toContain('earlier');
  });

  it('refuses what is outside, missing, a folder or hidden, a running chat, and a machine that is not there', async () => {
    const files = { '../out': '', 'd/a': '', hidden: '', '.outriggerignore': 'hidden' };
    const rig = await permissionRig({ files, hasMachine: false });
    await rig.disk.link('alias', 'hidden');
    const causes = { '../out': 'inside the workspace', gone: 'not a saved', d: 'not a saved', alias: 'hides alias' };
    for (const [path, cause] of Object.entries(causes)) {
      await expect(setScope(rig, { kind: 'file', uri: rig.disk.uriOf(path) })).rejects.toThrow(cause);
    }
    await setScope(rig, { kind: 'file' });
    await expect(setScope(rig, { kind: 'machine' })).rejects.toThrow('no machine');
    rig.server.reply({ calls: [write('a')] });
    await rig.chat.send('Go', []);
    await rig.waitingRow();
    await expect(setScope(rig, { kind: 'file', uri: rig.disk.uriOf('d/a') })).rejects.toThrow('while the agent works');
    expect(rig.chat.status.selection.scope).toBeUndefined();
  });
});

describe('the whole machine', () => {
  /** In Auto, with both tools always allowed. Paths are relative to the workspace. */
  async function onMachine(files) {
    const rig = await permissionRig({ files });
    await setScope(rig, { kind: 'machine' });
    await rig.permissions.setMode('auto');
    for (const name of ['read_file', 'list_directory'])
      await rig.permissions.setRule({ tool: `machine/${name}` }, 'allow');
    const root = await realpath(rig.disk.pathOf('.'));
    const at = (path) => join(root, path);
    return {
      ...rig,
      at,
      read: (path, answer?, more?) => rig.call('machine_read_file', { path: at(path), ...more }, answer),
      list: (path) => rig.call('machine_list_directory', { path: at(path) }),
    };
  }

  it('asks for every read whatever the rules say, and shows where a link leads', async () => {
    const { disk, at, read, list } = await onMachine({ '../out/notes': 'one\ntwo', '../out/sub/.env': '' });
    await disk.link('../out/alias', 'notes');
    const { asked, row, result } = await read('../out/alias');
    expect([asked, row.title]).toEqual([true, `Read ${at('../out/notes')}`]);
    expect(row.caution).toContain(at('../out/alias'));
    expect(result).toMatch(/\n1\|one\n2\|two$/);
    expect(await list('../out')).toMatchObject({
      asked: true,
      result: expect.stringMatching(/\nalias \(link\)\nnotes\nsub\/$/),
    });
    expect((await read('../out/sub/.env')).row.caution).toContain('secrets');
  });

  it('tells the model the same of every path that is denied', async () => {
    const { disk, read } = await onMachine({ '../here': 'text', '.outriggerignore': 'hidden', hidden: '' });
    await Promise.all([disk.link('../loop', 'loop'), disk.link('../alias', 'project/hidden')]);
    const results = new Set();
    for (const path of ['../here', '../gone/deeper', '../here/below', '..', '../loop', '../alias']) {
      const { asked, result } = await read(path, { allowed: false });
      results.add(`${asked} ${result}`);
    }
    expect([...results]).toEqual(['true The user denied this call, so nothing was changed.']);
  });

  it('refuses a link that came to lead elsewhere while it waited', async () => {
    const { disk, read } = await onMachine({ '../shown': 'shown', '../private': 'hunter2' });
    await disk.link('../alias', 'shown');
    const { result } = await read('../alias', async () => {
      await rm(disk.pathOf('../alias'));
      await disk.link('../alias', 'private');
      return { allowed: true };
    });
    expect(result).toContain('has come to lead elsewhere');
  });

  it('finds no way round .outriggerignore', async () => {
    const files = { '.outriggerignore': 'pay/\nexit', 'pay/roll': 'hunter2', shown: '', '../target': 'hunter2' };
    const { disk, read, list } = await onMachine(files);
    await Promise.all([
      disk.link('../in', 'project'),
      disk.link('../alias', 'project/pay/roll'),
      disk.link('exit', '../target'),
    ]);
    for (const path of ['pay/roll', '../in/pay/roll', '../alias', 'exit', '../in/exit']) {
      expect((await read(path)).result).toContain('The user has hidden');
    }
    expect((await list('../in/pay')).result).toContain('The user has hidden');
    expect((await list('../in')).result.split('\n').slice(1)).toEqual(['.outriggerignore', 'shown']);
  });

  it('reads text of up to 256 KiB, in pages, by an absolute path', async () => {
    const full = `${'x'.repeat(1023)}\n`.repeat(256);
    const { read, call } = await onMachine({
      '../full': full,
      '../over': `${full}x`,
      '../binary': Buffer.from([1, 0, 2]),
    });
    expect((await read('../full')).result).toMatch(/Continue with startLine 49\.]$/);
    expect((await read('../full', undefined, { startLine: 256 })).result).toMatch(/\n256\|x+$/);
    const causes = {
      '../over': '256 KiB',
      '../binary': 'binary',
      '..': 'not a regular file',
      '../gone': 'no such file',
    };
    for (const [path, cause] of Object.entries(causes)) expect((await read(path)).result).toContain(cause);
    expect(await call('machine_read_file', { path: 'full' })).toMatchObject({
      asked: false,
      result: 'full is not an absolute path.',
    });
  });
});
