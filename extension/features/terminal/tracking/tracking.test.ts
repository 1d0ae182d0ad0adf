import { expect, test } from 'vitest';
import { until } from '../../../../shared/testing/waiting';
import { MarkedFiles } from '../../change-marks/marked-files';
import { trackingRig } from './testing/rig';

test('what a command creates, changes, deletes, moves and re-modes goes back and forth exactly', async () => {
  const binary = new Uint8Array([0, 255, 13, 10]);
  const rig = await trackingRig({
    'a.txt': 'one\r\n',
    'old/deep/b.bin': binary,
    'run.sh': 'x',
    c: 'c',
    same: 's',
    ro: 'r',
  });
  await rig.shell('chmod 750 old/deep/b.bin; mkdir empty');
  const before = await rig.fingerprint();
  const { changeId: id, note } = await rig.run(
    'echo two > a.txt; rm -r old empty; chmod 755 run.sh; mv c d; mkdir -p new/x; : > new/x/e; touch same; echo w > ro; chmod 444 ro',
  );
  const after = await rig.fingerprint();
  expect(note).toBe(
    'Files, apart from ignored ones: changed "a.txt", deleted "c", created "d", created "new/x/e", deleted "old/deep/b.bin", changed "ro", changed "run.sh".',
  );
  const { files, fileCount } = await rig.list();
  expect(fileCount).toBe(7);
  expect(files.at(-1)).toMatchObject({ path: 'run.sh', action: 'edit', obstacle: 'permissions 644 to 755' });

  await rig.rpc.request('changes/undo', { id });
  expect(await rig.fingerprint()).toBe(before);
  expect(await rig.summary()).toMatchObject({ fileCount: 0, undone: { [id]: 'all' } });
  await rig.rpc.request('changes/redo', { id });
  expect(await rig.fingerprint()).toBe(after);
  const redone = await rig.summary();
  expect([redone.fileCount, redone.undone[id]]).toEqual([7, undefined]);
  expect(await rig.rewind()).toEqual([]);
  expect(await rig.fingerprint()).toBe(before);
});

test('a rewind crosses edits and commands, and keeps what the user did between two commands', async () => {
  const rig = await trackingRig({ a: 'aaa', mine: '111' });
  await rig.run('printf bbb > a');
  await rig.turn('Edit', { a: 'ccc' });
  await rig.disk.put('mine', '222');
  await rig.run('printf ddd > a; printf 333 > mine');
  expect(await rig.rewind()).toEqual([]);
  expect(await rig.snapshot()).toEqual({ a: 'aaa', mine: '222' });
});

test('a command that changes nothing leaves no record and no note', async () => {
  const rig = await trackingRig({ a: 'a' });
  expect(await rig.run('touch a; cp a b; mv b a')).toEqual({});
  expect(await rig.edits.journal.list()).toEqual([]);
  expect(await rig.rig.storage.list('changes/running')).toEqual([]);
});

test('uncommitted and untracked work comes back, and no .git is written, a nested one included', async () => {
  const rig = await trackingRig({ a: 'committed', 'nested/n': 'n' });
  const git = 'git -c user.name=t -c user.email=t@example.com';
  await rig.shell(
    `git init -q; git add a; ${git} commit -qm a; git init -q nested; echo dirty > a; echo new > untracked`,
  );
  const files = await rig.snapshot();
  await rig.run('git checkout -q a; git clean -qf; echo changed > nested/n');
  const stores = () => rig.shell(`find .git nested/.git -printf '%p %C@\\n'`);
  const untouched = await stores();
  await rig.run('true');
  expect((await rig.plan()).going.map(({ path }) => path)).toEqual(['a', 'nested/n', 'untracked']);
  await rig.rewind();
  expect(await stores()).toBe(untouched);
  expect(await rig.snapshot()).toMatchObject({ a: files.a, untracked: files.untracked, 'nested/n': 'n' });
});

test.each([
  ['without an ignore file', {}, ['logs/a.log', 'z']],
  ['with one, which alone says what is output', { '.gitignore': '*.log\n' }, ['build/a', 'z']],
])('output is left out %s', async (_, files, expected) => {
  const rig = await trackingRig(files);
  await rig.run('mkdir -p node_modules/x build logs; touch node_modules/x/a build/a logs/a.log z');
  expect((await rig.list()).files.map(({ path }) => path)).toEqual(expected);
});

test('changing the ignore rules makes no old file look new or deleted', async () => {
  const rig = await trackingRig({ '.gitignore': 'data\n*.db\n', 'data/a': 'a', 'my.db': 'db', 'src/b': 'b' });
  const before = await rig.fingerprint();
  await rig.run('echo src > .gitignore; echo changed > src/b');
  expect((await rig.plan()).going.map(({ path }) => path)).toEqual(['.gitignore', 'src/b']);
  expect((await rig.run('echo x > src/c; echo x > data/c')).note).toMatch(/: created "data\/c"\.$/);
  await rig.shell('rm src/c');
  await rig.rewind();
  expect(await rig.fingerprint()).toBe(before);
});

test('secrets, hidden files, links and large files are listed, never copied, and hidden ones are not named', async () => {
  const key = '-----BEGIN PRIVATE KEY-----\nMARKER';
  const rig = await trackingRig(
    {
      '.gitignore': '.env',
      '.env': 'MARKER',
      key,
      'id.pem': 'MARKER',
      '.outriggerignore': 'private',
      'private/plan': 'MARKER',
      big: 'x'.repeat(101),
      ok: 'ok',
    },
    { fileBytes: 100 },
  );
  const { changeId: id, note } = await rig.run(
    'rm .env key; mv id.pem plain; echo 1 >> private/plan; echo 1 >> big; ln -s ok link; echo 1 > ok',
  );
  expect(note).toContain('deleted ".env" (no undo)');
  expect(note).not.toMatch(/private|plan"/);
  expect(new TextDecoder().decode(await rig.rig.storage.read(`changes/${id}/backup`))).toBe('ok1\n');
  expect(await rig.rpc.request('changes/command', { id })).toMatchObject({ fileCount: 1, unrestorableCount: 7 });
  expect((await rig.list()).unrestorable).toEqual((await rig.plan()).staying);
  expect(await rig.rewind()).toEqual([
    '.env was deleted by a command, and may hold secrets, so no copy is kept',
    'big was changed by a command, and is too large to copy',
    'id.pem was deleted by a command, and may hold secrets, so no copy is kept',
    'key was deleted by a command, and may hold secrets, so no copy is kept',
    'link was created by a command, and is a link',
    'plain was created by a command, and was moved here from a file that has no copy',
    'private/plan was changed by a command, and is hidden from the agent, so no copy is kept',
  ]);
  expect(await rig.snapshot()).toMatchObject({ ok: 'ok', plain: 'MARKER' });
});

test('a file that was moved out of an ignored place is not removed by a rewind', async () => {
  const rig = await trackingRig({ '.gitignore': 'local', 'local/data': 'only copy' });
  await rig.shell('touch -d 2020-01-01 local/data');
  await rig.run('mv local kept');
  expect(await rig.rewind()).toEqual([
    'local was deleted by a command, and is ignored, so no copy is kept',
    expect.stringMatching(/^kept\/data may have been moved here from a place that is not tracked/),
  ]);
  expect(await rig.disk.text('kept/data')).toBe('only copy');
});

test('the loss of something ignored is listed, and a clean build does not flood the list', async () => {
  const rig = await trackingRig({ '.gitignore': '*.o', '.git/HEAD': 'x', 'src/a.c': '' });
  await rig.shell('for n in $(seq 30); do touch src/$n.o; done');
  await rig.run('rm -r .git src/*.o');
  const staying = await rig.rewind();
  expect(staying).toHaveLength(11);
  expect(staying.slice(0, 2)).toEqual([
    '“Run it”: 21 more files cannot be restored, and are not listed.',
    '.git was deleted by a command, and is ignored, so no copy is kept',
  ]);
});

test('a link to a folder is not followed, and a pipe holds nothing up', async () => {
  const rig = await trackingRig({ '../outside/a': 'a' });
  await rig.shell('ln -s ../outside out; mkfifo pipe .gitignore');
  expect(await rig.run('echo b > out/a')).toEqual({});
});

test('a command’s record adds no marks in the editor, and takes none away', async () => {
  const rig = await trackingRig();
  await rig.turn('Edit', { a: 'agent\n' });
  await rig.run('echo formatted >> a; echo generated > b');
  const marked = new MarkedFiles(rig.edits, rig.rig.storage, async () => 0);
  for (const record of await rig.edits.journal.list()) await marked.note(record);
  expect(await marked.marksOf(rig.disk.uriOf('a'))).toMatchObject({ text: 'agent\n', marks: [{}] });
  expect(await marked.marksOf(rig.disk.uriOf('b'))).toBeUndefined();
});

test('the model is told once that a command’s changes were taken back', async () => {
  const rig = await trackingRig();
  const { changeId: id } = await rig.run('echo a > a');
  await rig.rpc.request('changes/undo', { id });
  await rig.turn('Next');
  await rig.turn('And again');
  const sent = JSON.stringify(rig.rig.server.requests.at(-1));
  expect(sent.match(/The user took back all of the file changes of your call “Run it”/g)).toHaveLength(1);
});

test.each([
  ['outside the workspace', 'mv ../outside/notes kept'],
  ['outside, and then changed', 'mv ../outside/notes kept; touch kept'],
  ['outside, over another file', 'mv ../outside/notes a; mv a kept'],
  ['an ignored folder that is still there', 'mv local/notes kept'],
  ['a secret whose name is taken again', 'mv .env kept; touch .env'],
  ['a secret, and then changed', 'mv .env kept; touch kept'],
])('a rewind does not remove the only copy of a file that came from %s', async (_, command) => {
  const only = 'only copy';
  const rig = await trackingRig({
    '.gitignore': 'local',
    'local/notes': only,
    '../outside/notes': only,
    '.env': only,
    a: 'a',
  });
  const bornBy = Date.now();
  await until(() => Date.now() > bornBy + 30);
  await rig.run(command);
  expect(await rig.rewind()).toContainEqual(expect.stringMatching(/^kept .*moved here/));
  expect(await rig.snapshot()).toMatchObject({ kept: only, a: 'a' });
});

test('files that were swapped, moved and changed, or copied with their times, go back', async () => {
  const rig = await trackingRig({ a: 'a', b: 'b', c: 'c', '../outside/d': 'd' });
  const before = await rig.fingerprint();
  await rig.run('mv a t; mv b a; mv t b; mv c e; echo more >> e; cp -p ../outside/d d');
  expect(await rig.rewind()).toEqual([]);
  expect(await rig.fingerprint()).toBe(before);
});

test.each([
  ['b', 'mv a b; printf + >> b'],
  ['a.bak', 'mv a a.bak; printf + >> a.bak; printf new > a'],
  // Where case does not count, both names are one file.
  ['A', 'printf a+ > new; rm a; mv new A'],
])('a file that became %s stays when its old name cannot go back', async (name, command) => {
  const rig = await trackingRig({ a: 'a' });
  await rig.run(command);
  await rig.disk.put('a', 'mine');
  expect(await rig.rewind()).toEqual(expect.arrayContaining(['a has changed since', `${name} cannot be moved back`]));
  expect(await rig.snapshot()).toEqual({ a: 'mine', [name]: 'a+' });
});

test('odd names go back', async () => {
  const names = ['a b ', '%20#?', 'a\nb', 'a\\b', '1:a', '-r', 'e\u0301', '\u00E9', '...', '~'];
  const rig = await trackingRig(Object.fromEntries(names.map((name) => [`in/${name}`, name])));
  const before = await rig.fingerprint();
  await rig.run('mv in/* in/... .; rmdir in');
  expect(await rig.rewind()).toEqual([]);
  expect(await rig.fingerprint()).toBe(before);
});
