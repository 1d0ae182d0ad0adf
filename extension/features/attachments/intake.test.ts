import { execFileSync } from 'node:child_process';
import { chmodSync, existsSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { read, rowsOf } from '../../testing/chat-rig';
import { png } from '../../testing/images';
import { exportTranscript } from '../chat/export';
import { gitStatus } from '../terminal/git/status.node';
import { Finder } from './finder';
import { attachRig } from './testing/rig';

const guarded = {
  '.outriggerignore': 'payroll*',
  'payroll.txt': 'x',
  'payroll.png': png(40, 40),
  '.env': 'x',
  'a b.ts': 'x',
};

describe('taking', () => {
  it('tells files, folders and images apart', async () => {
    const { take } = await attachRig({ 'a b.ts': 'x', 'src/shot.PNG': png(40, 40) });
    const taken = await Promise.all(['a b.ts', 'src', 'src/shot.PNG'].map((path) => take({ path })));
    expect(taken.map(({ kind }) => kind)).toEqual(['file', 'folder', 'unscaled']);
  });

  it('takes a path in quotes or after an @, and passes over a word that names nothing', async () => {
    const { take } = await attachRig({ 'a b.ts': 'x', '@types/c': '' });
    const taken = await Promise.all(['"a b.ts"', '@a b.ts', '@types/c'].map((path) => take({ path })));
    expect(taken.map(({ path }) => path)).toEqual(['a b.ts', 'a b.ts', '@types/c']);
    for (const path of ['bob', '../bob']) expect(await take({ path, isOptional: true })).toBeUndefined();
    await expect(take({ path: 'bob' })).rejects.toThrow('does not exist');
  });

  it('refuses an ignored folder at once, but takes a file in it', async () => {
    const { take } = await attachRig({ '.gitignore': 'out', 'out/a.js': 'x' });
    await expect(take({ path: 'out' })).rejects.toThrow('is ignored');
    expect(await take({ path: 'out/a.js' })).toMatchObject({ kind: 'file' });
  });

  it.each([
    ['payroll.txt', 'hides it'],
    ['payroll.png', 'hides it'],
    ['.env', 'may hold secrets'],
    ['link.png', 'outside the workspace through a symbolic link'],
    ['../outside.png', 'outside the workspace'],
    ['binary', 'binary file'],
    ['gone', 'does not exist'],
  ])('refuses %s at once', async (name, cause) => {
    const { take, disk } = await attachRig({
      ...guarded,
      '../outside.png': png(40, 40),
      binary: new Uint8Array([0, 200]),
    });
    await disk.link('link.png', '../outside.png');
    await expect(take({ uri: disk.uriOf(name) })).rejects.toThrow(cause);
  });

  it('takes selected lines of a secret, but not a symbol in it', async () => {
    const { take, disk, editor } = await attachRig(guarded);
    const place = { uri: disk.uriOf('.env'), lines: { start: 1, end: 1 } };
    await expect(take({ source: 'selection' })).rejects.toThrow('No file is open');
    editor.activePlace = () => place;
    expect(await take({ source: 'selection' })).toMatchObject(place);
    await expect(take({ source: 'file' })).rejects.toThrow('may hold secrets');
    await expect(take({ ...place, symbol: 'KEY' })).rejects.toThrow('may hold secrets');
  });

  it('stays within a chat’s one file', async () => {
    const { take, upload, search, chat, disk } = await attachRig({ a: '', ab: '' });
    await chat.setScope({ kind: 'file', uri: disk.uriOf('a'), path: 'a' });
    for (const target of [{ path: 'ab' }, { path: '.' }, { source: 'git' }, { source: 'terminal' }]) {
      await expect(take(target)).rejects.toThrow('limited to a.');
    }
    await expect(upload('notes', 'x')).rejects.toThrow('limited to a.');
    expect(await search('a')).toEqual(['a']);
  });

  it('reads only open files in Restricted Mode', async () => {
    const { take, search, disk } = await attachRig({ a: '', b: '' });
    disk.workspace.isTrusted = () => false;
    disk.open('a', 'text');
    expect(await take({ path: 'a' })).toMatchObject({ kind: 'file' });
    for (const target of [{ path: 'b' }, { path: '.' }, { source: 'git' }])
      await expect(take(target)).rejects.toThrow('Restricted Mode');
    expect(await search('')).toEqual([]);
  });

  it('judges a dropped file by its name and its text', async () => {
    const { upload } = await attachRig(guarded);
    await expect(upload('.env', 'x')).rejects.toThrow('secrets');
    await expect(upload('deploy', '-----BEGIN RSA PRIVATE KEY-----')).rejects.toThrow('secrets');
    await expect(upload('payroll.txt', 'x')).rejects.toThrow('hides');
    await expect(upload('a.bin', '\0é')).rejects.toThrow('neither text nor an image');
    for (const shift of ['', 'a']) expect((await upload(shift + '😀'.repeat(61), 'x')).path.isWellFormed()).toBe(true);
  });

  it('checks an image again, whatever the page did', async () => {
    const { image } = await attachRig();
    await expect(image(png(1, 9000))).rejects.toThrow('1 × 9000 pixels');
    await expect(image(png(1500, 1500))).rejects.toThrow('1500 × 1500 pixels');
    for (const bytes of [
      png(40, 40).subarray(0, 60),
      Buffer.from('text'),
      Buffer.from('ffd8ffd9', 'hex'),
      Buffer.alloc(0),
    ]) {
      await expect(image(bytes)).rejects.toThrow('not a whole PNG or JPEG');
    }
  });
});

describe('searching', () => {
  it('ranks names before paths, and offers nothing hidden, ignored or secret', async () => {
    const files = {
      'src/user-store.ts': '',
      'user/misc/stop.ts': '',
      'ui/UserStore.tsx': '',
      '.gitignore': 'out',
      'out/userstore.js': '',
    };
    const { search, disk } = await attachRig({ ...guarded, ...files });
    expect(await search('userstore')).toEqual(['ui/UserStore.tsx', 'src/user-store.ts']);
    expect((await search('usto')).at(-1)).toBe('user/misc/stop.ts');
    expect((await search('user/'))[0]).toBe('user');
    expect([await search('a b'), await search('payroll'), await search('.env')]).toEqual([['a b.ts'], [], []]);
    await disk.put('.outriggerignore', 'ui');
    expect(await search('userstore')).toEqual(['src/user-store.ts']);
  });

  it('answers from what is listed so far, and says that more may come', async () => {
    const { disk, editor } = await attachRig({ 'a.ts': '', 'slow/ab.ts': '' });
    const { workspace } = disk;
    const list = workspace.list.bind(workspace);
    let release!: () => void;
    const released = new Promise<void>((resolve) => (release = resolve));
    workspace.list = async (uri) => {
      if (uri.endsWith('slow')) await released;
      return list(uri);
    };
    const finder = new Finder({ workspace, editor });
    const expectFound = (found: object) => expect.poll(() => finder.files('a.ts')).toMatchObject(found);
    await expectFound({ matches: [{ path: 'a.ts' }], isGrowing: true });
    release();
    await expectFound({ matches: [{ path: 'a.ts' }, { path: 'slow/ab.ts' }], isGrowing: false, limit: undefined });
  });

  it('offers each open tab once, but none that is hidden, ignored, secret or beyond the chat’s reach', async () => {
    const { search, disk, editor, chat } = await attachRig({
      ...guarded,
      '.gitignore': 'local*',
      'local.json': '',
      'z.ts': '',
    });
    editor.tabs = () =>
      ['z.ts', 'payroll.txt', '.env', '../lib', 'local.json', 'a b.ts', 'z.ts'].map((name) => disk.uriOf(name));
    expect(await search('', 'tabs')).toEqual(['z.ts', 'a b.ts']);
    await chat.setScope({ kind: 'file', uri: disk.uriOf('a b.ts'), path: 'a b.ts' });
    expect(await search('', 'tabs')).toEqual(['a b.ts']);
  });

  it('offers only the symbols of files within reach', async () => {
    const { search, disk, editor } = await attachRig(guarded);
    editor.symbols = async () =>
      ['payroll.txt', '.env', '../lib', 'a b.ts'].map((name, at) => ({
        symbol: `parse${at}`,
        uri: disk.uriOf(name),
        lines: { start: 1, end: 1 },
      }));
    expect(await search('prs', 'symbols')).toEqual(['parse3']);
  });
});

describe('sources', () => {
  it('@terminal holds the agent’s commands and the user’s, without colours or credentials', async () => {
    const { captured, editor, facts } = await attachRig();
    editor.silentTerminals = () => ['sh'];
    await expect(captured('terminal')).rejects.toThrow(
      'No terminal output was captured. “sh” has no shell integration',
    );
    facts.recentCommands = async () => [{ command: 'make', state: 'exit code 2', output: 'broken' }];
    const raw = '\uDE00 half\n\x1b[31mfailed\x1b[0m\r\nAPI_KEY=hunter2hunter2\n';
    editor.executions = () => [{ terminal: 'bash', command: 'npm test', raw, isCut: true, ending: { exitCode: 1 } }];
    const text = await captured('terminal');
    expect(text).toContain('[Run by the agent: exit code 2]\n$ make\nbroken');
    expect(text).toContain('“bash”: exit code 1]\n$ npm test\n[Earlier output is left out.]\nfailed\nAPI_KEY=');
    expect(text).toContain('“sh” has no shell integration');
    expect(text).not.toMatch(/hunter2|\uFFFD/);
  });

  it('@diagnostics lists errors first, and counts what is out of reach', async () => {
    const { captured, editor, disk } = await attachRig(guarded);
    expect(await captured('diagnostics')).toContain('No errors or warnings');
    const problems = [
      { line: 1, severity: 'warning', message: `${'😀'.repeat(300)}` },
      { line: 9, severity: 'error', message: 'Wrong' },
    ];
    editor.diagnostics = () => new Map(['payroll.txt', '.env', 'a b.ts'].map((name) => [disk.uriOf(name), problems]));
    expect(await captured('diagnostics')).toMatch(
      /^a b.ts:9: error: Wrong\na b.ts:1: warning: 😀+…\n\[Left out.*: 4\.\]/u,
    );
  });

  it('@git names the folder’s changes, runs none of the repository’s programs, and knows its limits', async () => {
    const files = {
      'app/.outriggerignore': 'payroll',
      'app/a.ts': '1',
      'other.ts': '',
      '.gitattributes': '* filter=spy',
    };
    const { captured, facts, disk } = await attachRig(files, { folders: ['app'] });
    const git = (...args: string[]) =>
      execFileSync('git', ['-c', 'user.name=T', '-c', 'user.email=t@example.com', ...args], { cwd: disk.pathOf('.') });
    facts.gitStatus = (folder) => gitStatus(disk.workspace, folder);
    await expect(captured('git')).rejects.toThrow('No Git repository could be read in app');
    git('init', '-qb', 'feature');
    git('add', '.');
    git('commit', '-qm', 'First');
    await disk.put('../spy', `#!/bin/sh\ntouch '${disk.pathOf('../ran')}'\ncat\n`);
    chmodSync(disk.pathOf('../spy'), 0o755);
    for (const key of ['core.fsmonitor', 'filter.spy.clean']) git('config', key, disk.pathOf('../spy'));
    for (const name of ['app/a.ts', 'app/new file', 'app/payroll', 'other.ts']) await disk.put(name, '2');
    expect(await captured('git')).toMatch(/^Branch: feature\n.*\n M a\.ts\n\?\? new file$/);
    expect(existsSync(disk.pathOf('../ran'))).toBe(false);
  });

  it('@git names 500 files, and counts the rest', async () => {
    const { captured, facts } = await attachRig({});
    const changes = Array.from({ length: 502 }, (_, at) => ({ state: '??', path: `${at + 1}.ts` }));
    facts.gitStatus = async () => ({ branch: 'main', changes });
    expect(await captured('git')).toMatch(/\n\?\? 500\.ts\n\[2 more files are left out\.\]$/);
  });

  it('@git gives the branch alone where Git cannot run', async () => {
    const { captured } = await attachRig({ '.git/HEAD': 'ref: refs/heads/fix/login\n' });
    expect(await captured('git')).toBe(
      'Branch: fix/login\n[The changed files are not known. Git cannot run in a browser.]',
    );
  });
});

it('keeps attachments through the queue, Edit, a fork and an export', async () => {
  const { chat, chats, server, take, image, upload, messages } = await attachRig({ 'a.ts': 'let a;' });
  const picture = png(40, 40);
  const attachments = [await take({ path: 'a.ts' }), await image(picture), await upload('log.txt', 'a <b> line')];
  const expectAllSent = () => {
    for (const part of ['1|let a;', picture.toString('base64'), '1|a <b> line'])
      expect(JSON.stringify(messages())).toContain(part);
  };
  const first = server.reply({ calls: [read('x')], holdAfter: '' });
  for (const text of ['One.', 'Two.', 'Three.', 'Four.']) server.reply({ text });
  await chat.send('Start', []);
  await first.held;
  await chat.enqueue({ text: 'Look', attachments, steers: false });
  expect(chat.status.queue).toMatchObject([{ attachments }]);
  first.release();
  await chat.settled();
  expectAllSent();

  const row = (await rowsOf(chat)).findLastIndex(({ kind }) => kind === 'user');
  const fork = await chats.get(await chats.fork(chat.id, row));
  await chat.resend(row, 'Look again');
  await chat.settled();
  expectAllSent();
  await chats.delete(chat.id);
  await fork.resend(row);
  await fork.settled();
  expectAllSent();
  const exported = await exportTranscript(fork.log);
  expect(exported).toContain(`![shot.png](data:image/png;base64,${picture.toString('base64')})`);
  expect(exported).toContain('log.txt:\n\n    a <b> line');
});
