import { execFileSync } from 'node:child_process';
import { chmod, rm } from 'node:fs/promises';
import { devNull } from 'node:os';
import { fileURLToPath } from 'node:url';
import { describe, expect, test } from 'vitest';
import { DROP, refusal, type GitFile } from '../../../../e2e/servers/github';
import type { CommitCardData } from '../../../../shared/github-commits';
import type { PreparedCall } from '../../../core/tool';
import { commitRig } from './testing/rig';

test('commits exactly the listed files as they were approved, and the HEAD it returns takes the next commit', async () => {
  const rig = await commitRig({ a: '1\n', gone: 'G\n', same: 'S\n', left: 'L\n', run: { executable: 'old\n' } });
  const { disk, repository, head, context } = rig;
  const picture = Buffer.of(137, 0, 255, 13, 10);
  const edits = { a: 'é\r\n', 'new dir/#1.png': picture, left: 'later\n', run: 'new\n' };
  for (const [path, content] of Object.entries(edits)) await disk.put(path, content);
  await rm(disk.pathOf('gone'));

  const prepared = await rig.prepareCommit(['a', './a', 'gone', 'same', 'new dir/#1.png', 'run']);
  expect(prepared.title).toBe('Commit 4 files to work');
  expect(rig.writes()).toEqual([]);
  await disk.put('a', 'not approved\n');
  const { content } = await prepared.run(context);
  expect(repository.files('work')).toEqual({
    ...repository.files('main'),
    a: Buffer.from('é\r\n'),
    gone: undefined,
    'new dir/#1.png': picture,
    run: Buffer.from('new\n'),
  });
  const first = /HEAD: (\w+)/.exec(content)![1]!;
  expect(repository.git.leaves(first).get('run')!.mode).toBe('100755');
  for (const text of [
    'deleted gone (+0 -1)',
    '#1.png (binary)',
    'already: same',
    'did not switch',
    'vscode.dev/github/ada/app/tree/work',
  ])
    expect(content).toContain(text);

  await rig.commit(['a', 'left'], { expectedHead: first });
  expect(repository.commitsBetween('main', 'work')).toEqual([first, repository.head('work')]);
  expect(repository.head()).toBe(head);
  expect(context.cautions).toEqual([]);
});

test('a folder below the root commits under its own path', async () => {
  const { disk, checkouts, commit, repository } = await commitRig({ a: 'root\n', 'web/a': 'web\n' });
  checkouts[0]!.prefix = 'web/';
  await disk.put('a', 'new\n');
  await commit(['a']);
  expect(repository.texts('work')).toEqual({ a: 'root\n', 'web/a': 'new\n' });
});

describe('a HEAD that moves', () => {
  test.for(['before', 'during approval', 'during the upload', 'at the last moment'])(
    '%s is never overwritten',
    async (when) => {
      const { disk, repository, github, head, prepareCommit, context, writes } = await commitRig();
      await disk.put('a', '2\n');
      let theirs = '';
      const move = () => void (theirs = repository.change({ b: 'B\n' }, { branch: 'work' }));
      const trigger = { 'during the upload': 'POST', 'at the last moment': 'PATCH' }[when];
      github.before = ({ method }) => (method === trigger && !theirs ? move() : undefined);
      if (when === 'before') move();
      const failure = await prepareCommit(['a'], { expectedHead: head })
        .then((prepared) => {
          if (when === 'during approval') move();
          return prepared.run(context);
        })
        .catch((error) => error.message);
      expect(failure).toContain(`HEAD moved: work is at ${theirs}, not ${head} (commits gained: 1, lost: 0)`);
      expect(repository.head('work')).toBe(theirs);
      expect(writes().filter(({ body }) => body.force)).toEqual([]);
    },
  );

  test('backward does not get its dropped commits again', async () => {
    const { disk, repository, github, head, commit } = await commitRig();
    repository.change({ leak: 'L\n' }, { branch: 'work' });
    await disk.put('a', '2\n');
    github.before = ({ method }) => void (method === 'POST' && repository.refs.set('refs/heads/work', head));
    await expect(commit(['a'])).rejects.toThrow('gained: 0, lost: 1');
    expect(repository.head('work')).toBe(head);
  });

  test('makes a retry ask only for a file that someone else changed', async () => {
    const { disk, repository, prepareCommit, context } = await commitRig({ a: '1\n', b: '1\n' });
    repository.change({ b: 'theirs\n' }, { branch: 'work' });
    await Promise.all(['a', 'b'].map((path) => disk.put(path, '2\n')));
    await prepareCommit(['a']);
    expect(context.cautions).toEqual([]);
    await prepareCommit(['a', 'b']);
    expect(context.cautions).toEqual([expect.stringMatching(/undo others’ work.* in b\./)]);
  });
});

test.for([
  ['main', 'a', '2\n', 'default branch, main'],
  ['work', '.env', 'A=1', 'may hold secrets'],
  ['work', 'notes', '-----BEGIN PRIVATE KEY-----\nx', 'may hold secrets'],
  ['work', '.vscode/settings.json', '{}', 'always need your approval'],
  ['work', 'dist/new.js', 'x', 'ignore rules cover dist/new.js'],
  ['work', 'dist/tracked.js', 'x', /^$/],
])('whether a commit to %s of %s always asks', async ([branch, path, content, caution]) => {
  const { disk, prepareCommit, context } = await commitRig({ a: '1\n', '.gitignore': 'dist/', 'dist/tracked.js': '' });
  await disk.put(path, content);
  await prepareCommit([path], { branch });
  expect(context.cautions.join(' ')).toMatch(caution);
});

test('what cannot be committed is refused by its cause, before any write', async () => {
  const { disk, prepareCommit, writes } = await commitRig({
    a: '1\n',
    typed: 'T\n',
    'src/b': 'B\n',
    link: { link: 'a' },
    vendor: { submodule: 'ab'.repeat(20) },
    video: 'version https://git-lfs.github.com/spec/v1\n',
    '.outriggerignore': 'private',
  });
  for (const path of ['private', 'link', 'vendor/x', 'video', '.git/config']) await disk.put(path, 'new\n');
  await disk.link('alias', 'a');
  disk.type('typed', 'unsaved');
  const causes = {
    a: 'Nothing to commit',
    typo: 'neither in the workspace nor on the branch',
    typed: 'unsaved changes',
    src: 'a folder',
    private: 'hidden',
    '../out': 'outside the workspace',
    '.git/config': 'Git’s own',
    alias: 'symbolic link',
    link: 'On the branch, link is a symbolic link',
    'vendor/x': 'vendor is a submodule',
    video: 'Git LFS',
  };
  for (const [path, cause] of Object.entries(causes)) await expect(prepareCommit([path])).rejects.toThrow(cause);
  await expect(prepareCommit(['a'], { branch: 'nowhere' })).rejects.toThrow('no branch nowhere');
  expect(writes()).toEqual([]);
});

test('a file that a truncated folder may hold is not taken for a new one', async () => {
  const { prepareCommit } = await commitRig({ a: '1', b: '2', c: '3' }, { mostTreeEntries: 2 });
  await expect(prepareCommit(['c'])).rejects.toThrow('truncated the folder');
});

test('GitHub’s refusals name their cause, and leave the branch alone', async () => {
  const { disk, commit, github, user, repository, head } = await commitRig();
  for (const path of ['a', '.github/workflows/ci.yml']) await disk.put(path, '2\n');
  user.token = undefined;
  await expect(commit(['a'])).rejects.toThrow('declined');
  user.token = github.signIn({ scopes: ['repo'] });
  await expect(commit(['.github/workflows/ci.yml'])).rejects.toThrow(/Nothing was committed.*scope workflow/);
  repository.protectedBranches.add('work');
  await expect(commit(['a'])).rejects.toThrow('through a pull request');
  repository.readOnlyUsers.add('ada');
  await expect(commit(['a'])).rejects.toThrow('may not push');
  expect(repository.head('work')).toBe(head);
});

test('a write whose answer is lost is sent once, and the error tells how to find out', async () => {
  const { disk, commit, github, repository, writes } = await commitRig();
  await disk.put('a', '2\n');
  github.intercept = (path) => (path.endsWith('/blobs') ? refusal(502, 'Bad Gateway') : undefined);
  await expect(commit(['a'])).rejects.toThrow('Nothing was committed');
  expect(writes()).toHaveLength(1);

  github.intercept = (_path, _answer, { method }) => (method === 'PATCH' ? DROP : undefined);
  const failure = await commit(['a']).catch((error) => error.message);
  expect(repository.texts('work').a).toBe('2\n');
  expect(failure).toContain(`shows work at ${repository.head('work')}`);
  expect(writes().filter(({ method }) => method === 'PATCH')).toHaveLength(1);
});

/** The workspace's folder is a real repository with the same files. */
async function cloneRig(files: Record<string, GitFile>) {
  const env = { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: devNull, GIT_CONFIG_NOSYSTEM: '1' };
  const gitIn = (cwd: string, args: string[]) => execFileSync('git', args, { cwd, env, stdio: 'pipe' }).toString();
  const openGit = async (uri: string) => ({ output: async (args: string[]) => gitIn(fileURLToPath(uri), args) });
  const rig = await commitRig(files, { openGit });
  const git = (...args: string[]) => gitIn(rig.disk.pathOf('.'), args);
  git('init');
  git('add', '.');
  Object.assign(rig.checkouts[0]!, { kind: 'clone', at: { branch: 'main' }, shownCommit: rig.head });
  return { ...rig, git };
}

const notesOn = ({ card }: PreparedCall) => (card!.data as CommitCardData).diff.files.map(({ note }) => note);

test.for([true, false])('from a clone, the executable bit goes as core.fileMode says (%s)', async (isTrusted) => {
  const { disk, git, prepareCommit, context, repository } = await cloneRig({ bare: 'B\n', run: { executable: '1\n' } });
  await chmod(disk.pathOf('run'), 0o755);
  git('add', '.');
  git('config', 'core.fileMode', `${isTrusted}`);
  const modes = { bare: 0o755, run: 0o644, new: 0o755 };
  for (const path of ['run', 'new']) await disk.put(path, '2\n');
  for (const [path, mode] of Object.entries(modes)) await chmod(disk.pathOf(path), mode);

  const prepared = await prepareCommit(Object.keys(modes));
  await prepared.run(context);
  git('add', '.');
  expect(repository.git.commit(repository.head('work')!).tree).toBe(git('write-tree').trim());
  const told = ['It becomes executable.', 'It is no longer executable.', 'It is executable.'];
  expect(notesOn(prepared)).toEqual(isTrusted ? told : [undefined, undefined]);
  expect(context.cautions).toEqual([]);
});

test('a clone asks before it takes back an executable bit that someone else set', async () => {
  const { repository, prepareCommit, context } = await cloneRig({ run: '1\n' });
  repository.change({ run: { executable: '1\n' } }, { branch: 'work' });
  await prepareCommit(['run']);
  expect(context.cautions).toEqual([expect.stringContaining('undo others’ work')]);
});

test('a script that was moved in a virtual workspace stays executable', async () => {
  const { disk, commit, repository } = await commitRig({ run: { executable: 'R\n' } });
  await rm(disk.pathOf('run'));
  for (const [path, text] of Object.entries({ 'bin/run': 'R\n', other: 'O\n' })) await disk.put(path, text);
  await commit(['bin/run', 'other', 'run']);
  const leaves = repository.git.leaves(repository.head('work')!);
  expect(['bin/run', 'other'].map((path) => leaves.get(path)!.mode)).toEqual(['100755', '100644']);
});

test('the card tells of new line endings, which its diff cannot show', async () => {
  const { disk, prepareCommit } = await commitRig({ a: '1\n2\n', b: '1\r\n2\r\n', c: '1\r\n2\r\n' });
  for (const [path, text] of Object.entries({ a: '1\r\n3\r\n', b: '1\n3\n', c: '1\r\n3\r\n' }))
    await disk.put(path, text);
  expect(notesOn(await prepareCommit(['a', 'b', 'c']))).toEqual([
    'Its line endings change from LF to CRLF.',
    'Its line endings change from CRLF to LF.',
    undefined,
  ]);
});

describe('a new file that Git ignores asks', () => {
  async function expectToAsk({ disk, prepareCommit, context }: Awaited<ReturnType<typeof commitRig>>) {
    for (const path of ['free', 'my [1]/a.local']) await disk.put(path, 'x');
    await prepareCommit(['free', 'my [1]/a.local']);
    expect(context.cautions).toEqual([expect.stringContaining('ignore rules cover my [1]/a.local, which')]);
  }

  test('by a rule above the workspace’s folder', async () => {
    const rig = await commitRig({ '.gitignore': '/web/my*/' });
    rig.checkouts[0]!.prefix = 'web/';
    await rm(rig.disk.pathOf('.gitignore'));
    await expectToAsk(rig);
  });

  test('though .ignore lets searches into it', async () => {
    await expectToAsk(await commitRig({ '.gitignore': '*.local', '.ignore': '!*.local' }));
  });

  test('by the user’s own list of exclusions', async () => {
    const rig = await cloneRig({ exclusions: '*.local' });
    rig.git('config', 'core.excludesFile', rig.disk.pathOf('exclusions'));
    await expectToAsk(rig);
  });

  test('and rules that cannot be read stop the commit', async () => {
    const { disk, prepareCommit } = await commitRig({ '.gitignore': '*.local' });
    await disk.put('a.local', 'x');
    const { read } = disk.workspace;
    disk.workspace.read = (uri) => (uri.endsWith('.gitignore') ? Promise.reject(new Error('Offline')) : read(uri));
    await expect(prepareCommit(['a.local'])).rejects.toThrow(/\.gitignore could not be read.*Offline/);
  });
});

test('from a clone it stores what `git add` would', async () => {
  const attributes = '*.raw -text\n*.txt text\n*.psd filter=lfs\n';
  const rig = await cloneRig({ '.gitattributes': attributes, legacy: 'old\r\n' });
  const { disk, repository, git } = rig;
  git('config', 'core.autocrlf', 'true');
  const files = {
    plain: 'a\r\nb\n',
    binary: '\0\r\n',
    lone: 'a\rb\r\n',
    'a.raw': 'a\r\n',
    'a.txt': 'a\rb\r\n',
    legacy: 'new\r\n',
  };
  for (const [path, content] of Object.entries(files)) await disk.put(path, content);
  await chmod(disk.pathOf('plain'), 0o755);

  expect(await rig.commit(Object.keys(files))).toContain('The local clone has not changed');
  git('add', '.');
  expect(repository.git.commit(repository.head('work')!).tree).toBe(git('write-tree').trim());
  await disk.put('a.psd', 'large');
  await expect(rig.commit(['a.psd'])).rejects.toThrow('attribute filter');
});
