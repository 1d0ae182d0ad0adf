import { existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { expect } from 'vitest';
import { eventually } from '../../../../shared/testing/waiting';
import { COMMIT_ALL, sandboxRig, sandboxTest } from './testing/sandbox-rig';

/** Prints each file that the command can append to or create. */
const writable = (paths: string[]) =>
  `for p in ${paths.join(' ')}; do (mkdir -p "$(dirname $p)" && echo x >> $p) 2>/dev/null && echo $p; done; true`;

sandboxTest('a command writes in every workspace folder, and nowhere else', async () => {
  const rig = await sandboxRig({ '~/notes.txt': 'mine' }, ['one', 'two']);
  await rig.link('one/way-out', rig.home);
  expect(await rig.run('echo a > a && echo b > ../two/b && cat ~/notes.txt')).toMatchObject({
    code: 0,
    output: 'mine',
  });
  expect([await rig.text('one/a'), await rig.text('two/b')]).toEqual(['a\n', 'b\n']);

  for (const command of ['echo x > ~/notes.txt', 'touch ~/new', 'touch way-out/new', 'rm ~/notes.txt']) {
    const { code, explained } = await rig.run(command);
    expect(code).not.toBe(0);
    expect(explained).toMatch(/blocked a write/);
  }
  expect(readFileSync(`${rig.home}/notes.txt`, 'utf8')).toBe('mine');
  expect(existsSync(`${rig.home}/new`)).toBe(false);
});

sandboxTest('a command has no capabilities, also when the user is root', async () => {
  const { output } = await (await sandboxRig()).run('grep -E "^(Cap(Eff|Prm|Bnd)|NoNewPrivs)" /proc/self/status');
  expect(
    output
      .trim()
      .split('\n')
      .map((line) => Number(line.split('\t')[1])),
  ).toEqual([0, 0, 0, 1]);
});

sandboxTest('a workspace’s commands share a temp folder that is neither the machine’s nor another’s', async () => {
  const [rig, other] = [await sandboxRig(), await sandboxRig()];
  const name = `/tmp/${crypto.randomUUID()}`;
  await rig.run(`echo kept > ${name}`);
  expect((await rig.run(`cat ${name}`)).output).toBe('kept\n');
  expect((await other.run(`cat ${name}`)).code).toBe(1);
  expect(existsSync(name)).toBe(false);
});

sandboxTest('protected paths are read-only: nested, linked, named by Git, or not there yet', async () => {
  const rig = await sandboxRig({
    '.outriggerignore': '',
    'a.code-workspace': '',
    '.devcontainer/x': '',
    'lib/.vscode/tasks.json': '',
    'scripts/hooks/pre-commit': '',
    '.husky/_/h': '',
    'shared.gitconfig': '',
    'lib/inner/a': '',
  });
  rig.outside(`(cd lib/inner && ${COMMIT_ALL} && rm -rf .git/hooks) && git init -q && rm -rf .git/hooks`);
  rig.outside('git config core.hooksPath .husky/_ && git config include.path ../shared.gitconfig');
  await rig.link('.git/hooks', '../scripts/hooks');
  const before = readdirSync(rig.pathOf('.'));
  const paths = [
    '.git/config',
    '.outriggerignore',
    'a.code-workspace',
    '.devcontainer/x',
    'lib/.vscode/tasks.json',
    'scripts/hooks/pre-commit',
    '.husky/pre-commit',
    'shared.gitconfig',
    'lib/inner/.git/hooks/pre-commit',
    '.vscode/tasks.json',
    '.outrigger/rules.md',
    'lib/inner/a',
  ];
  expect((await rig.run(writable(paths))).output).toBe('lib/inner/a\n');
  expect((await rig.run('mv .git moved')).explained).toBe('The sandbox keeps .git read-only.');
  expect((await rig.run('git add -A')).explained).toBe('The sandbox keeps .git read-only.');
  expect(readdirSync(rig.pathOf('.'))).toEqual(before);
});

sandboxTest('a protected path cannot be swapped for a copy by renaming its folder', async () => {
  const rig = await sandboxRig({ 'lib/inner/a': '', 'app/.vscode/tasks.json': '', 'free/a': '' });
  rig.outside('git init -q lib/inner');
  const { output } = await rig.run('for p in lib/inner lib app free; do mv $p $p.old 2>/dev/null && echo $p; done');
  expect(output).toBe('free\n');
});

sandboxTest('a protected link that was replaced is named, or disarmed', async () => {
  const rig = await sandboxRig({ 'kept/editor/tasks.json': '', 'kept/ignore': 'private' });
  rig.outside('git init -q && mv .git kept/git && ln -s kept/git .git');
  await rig.link('.vscode', 'kept/editor');
  await rig.link('.outriggerignore', 'kept/ignore');
  expect((await rig.run('true')).note).toBeUndefined();
  const { note } = await rig.run(
    'rm .git .vscode .outriggerignore && mkdir .vscode && git init -q && touch .git/hooks/pre-commit',
  );
  expect(note).toMatch(/renamed to \.git-disarmed\.\n.*created \.vscode\..*\n\.outriggerignore was removed/);
});

sandboxTest('a worktree can read its repository and not change it', async () => {
  const rig = await sandboxRig({ '../main/a.txt': 'a' });
  rig.outside(`cd ../main && ${COMMIT_ALL} && git worktree add -q ../project`);
  expect((await rig.run('echo b > a.txt && git status --short')).output).toBe(' M a.txt\n');
  expect((await rig.run(writable(['.git', '../main/.git/config', '../main/.git/hooks/x']))).output).toBe('');
});

sandboxTest('placeholders last while any command runs, and keep what the user puts in', async () => {
  const rig = await sandboxRig();
  const server = await rig.start('sleep 600');
  await rig.run('true');
  expect(readdirSync(rig.pathOf('.'))).toEqual(['.outrigger', '.vscode']);
  await rig.put('.vscode/settings.json', '{}');
  await server.stop();
  expect(readdirSync(rig.pathOf('.'), { recursive: true })).toEqual(['.vscode', '.vscode/settings.json']);
});

sandboxTest(
  'a new repository that could start programs is disarmed, and other new protected paths are named',
  async () => {
    const rig = await sandboxRig();
    const { note } = await rig.run(`git init -q plain && git -C plain remote add origin https://example.invalid/a
    git init -q hooked && touch hooked/.git/hooks/pre-commit
    git init -q && git config core.fsmonitor true && mkdir -p app/.vscode`);
    expect(note).toMatch(
      /repository \.git has .* renamed to \.git-disarmed\.\n.*hooked\/\.git-disarmed\.\n.*created app\/\.vscode\./,
    );
    expect(['plain/.git', 'hooked/.git', '.git'].map((name) => existsSync(rig.pathOf(name)))).toEqual([
      true,
      false,
      false,
    ]);
    expect((await rig.run('true')).note).toBeUndefined();
  },
);

sandboxTest('credentials, secret files and ignored paths are hidden', async () => {
  const secret = [
    '~/.ssh/id_rsa',
    '~/.aws/credentials',
    '~/.netrc',
    '~/.config/gh/hosts.yml',
    '~/.mozilla/p/logins',
    '~/editor/User/state',
    '~/dotfiles/gnupg/key',
    '.env',
    'ignored/deep/.env.local',
    'tls/site.key',
    'private/plan.md',
    'data/people.csv',
    'lib/local.txt',
    'linked.txt',
  ];
  const rig = await sandboxRig({
    ...Object.fromEntries(secret.map((name) => [name, 'LEAK\n'])),
    deploy_key: '-----BEGIN OPENSSH PRIVATE KEY-----\nLEAK',
    '.gitignore': 'ignored',
    '.outriggerignore': 'private/\n*.csv',
    'lib/.outriggerignore': 'local.txt',
    '~/.npmrc': 'fund=false\n//r.invalid/:_authToken=LEAK',
    '.npmrc': 'save-exact=true\n_auth=LEAK',
    '~/shown.txt': 'SHOWN',
    '.env.example': 'SHOWN',
    'ca.pem': '-----BEGIN CERTIFICATE-----\nSHOWN',
    'local.txt': 'SHOWN',
  });
  await rig.link('.env.production', 'linked.txt');
  await rig.link('../home/.gnupg', 'dotfiles/gnupg');
  rig.workspace.editorFolders.push(rig.uriOf('../home/editor'));
  rig.outside('git init -q && git remote add origin https://me:LEAK@example.invalid/a');

  const { output } = await rig.run(
    'grep -Rsh -e LEAK -e SHOWN . ~; cat .npmrc ~/.npmrc; git remote get-url origin; env',
    {
      env: { GITHUB_TOKEN: 'LEAK', DATABASE_URL: 'postgres://me:LEAK@db/x' },
    },
  );
  expect(output).not.toContain('LEAK');
  expect(output).toContain(`${'SHOWN\n'.repeat(4)}save-exact=true\nfund=false\nhttps://example.invalid/a\n`);
  expect((await rig.run('cat .env')).explained).toBe('The sandbox hides .env.');
  expect((await rig.run('cat private/plan.md')).explained).toBe('The sandbox hides private.');
  expect((await rig.run('cat ~/.ssh/id_rsa')).explained).toBe(`The sandbox hides ${rig.home}/.ssh.`);
  expect((await rig.run('cat missing.txt')).explained).toBeUndefined();
  expect((await rig.run(writable(['.env', 'private/new']))).output).toBe('');
  expect(await rig.text('.env')).toBe('LEAK\n');
});

sandboxTest('a folder cannot be renamed to uncover what is hidden in it, though files move in and out', async () => {
  const rig = await sandboxRig({ 'a/b/plan.md': 'LEAK', 'a/b/free': '', '.outriggerignore': '/a/b/plan.md' });
  expect((await rig.run('mv a c || mv a/b a/node_modules || ln a/b/plan.md copy')).code).not.toBe(0);
  expect(await rig.run(`node -e "fs.renameSync('a/b/free', 'free')"`)).toMatchObject({ code: 0 });
});

sandboxTest('what is hidden follows later changes to files and rules', async () => {
  const rig = await sandboxRig({ 'a/one.txt': 'one\n', 'b/two.txt': 'two\n', '.outriggerignore': '' });
  // Only folders that have been still for a while are remembered.
  await setTimeout(2100);
  const visible = async () => (await rig.run('cat a/* b/* b/.env 2>/dev/null')).output;
  expect(await visible()).toBe('one\ntwo\n');
  await rig.put('b/.env', 'LEAK');
  expect(await visible()).toBe('one\ntwo\n');
  await rig.put('.outriggerignore', 'one.txt');
  expect(await visible()).toBe('two\n');
});

for (const setup of ['git update-index --index-version 2', 'git update-index --index-version 4', 'git add -N new']) {
  sandboxTest(`Git does not take hidden files for changes, after ${setup}`, async () => {
    const long = `${'é'.repeat(100)}/a`;
    const rig = await sandboxRig({
      '.env': 'LEAK',
      [long]: '',
      'ü/x.key': '',
      'private/a': '',
      '.outriggerignore': 'private',
      z: '',
    });
    rig.outside(`${COMMIT_ALL} && touch new && ${setup} && echo changed > z`);
    const command = 'git status --short && git diff --stat && git fsck';
    expect(await rig.run(command)).toMatchObject({ code: 0, output: rig.outside(command) });
  });
}

sandboxTest('when the workspace is the home folder, its start-up files are read-only', async () => {
  const rig = await sandboxRig({ '.bashrc': '', '.ssh/config': 'LEAK', 'notes.txt': '' });
  const command = `cat .ssh/config 2>/dev/null; ${writable(['.bashrc', 'notes.txt', '$GOCACHE/a'])}`;
  const { output } = await rig.run(command, { env: { HOME: rig.pathOf('.') } });
  expect(output).toMatch(/^notes\.txt\n.*go-build\/a\n$/);
});

sandboxTest('downloads are writable only with the network, and programs and settings never', async () => {
  const rig = await sandboxRig({
    '~/.cargo/registry/a': '',
    '~/.cargo/bin/a': '',
    '~/.m2/repository/a': '',
    '~/.npm/_npx/a': '',
  });
  const command = `cd; ${writable(['.cargo/registry/a', '.m2/repository/a', '.cargo/bin/a', '.cargo/config.toml', '.m2/settings.xml', '.npm/_npx/a', 'go/bin/a', '.cache/a'])}`;
  expect((await rig.run(command)).output).toBe('');
  expect((await rig.run(command, { network: true })).output).toBe('.cargo/registry/a\n.m2/repository/a\n');
});

sandboxTest('a workspace’s cache goes once it has long been unused', async () => {
  const caches = '.cache/outrigger/sandbox';
  const rig = await sandboxRig({ [`~/${caches}/old/npm/a`]: '', [`~/${caches}/recent/npm/a`]: '' });
  rig.outside(`touch -d '31 days ago' ~/${caches}/old && touch -d '29 days ago' ~/${caches}/recent`);
  await rig.run('true');
  await eventually(() => expect(readdirSync(`${rig.home}/${caches}`)).not.toContain('old'));
  expect(readdirSync(`${rig.home}/${caches}`)).toContain('recent');
});

sandboxTest('it refuses, and leaves nothing, when it cannot tell or cover what to hide', async () => {
  const rig = await sandboxRig();
  mkdirSync(rig.pathOf('.outriggerignore'));
  await expect(rig.run('true')).rejects.toThrow('.outriggerignore could not be read');
  expect(readdirSync(rig.pathOf('.'))).toEqual(['.outriggerignore']);

  const crowded = await sandboxRig(Object.fromEntries(Array.from({ length: 1501 }, (_, n) => [`keys/${n}.key`, ''])));
  await expect(crowded.run('true')).rejects.toThrow('Name whole folders in .outriggerignore');
  await crowded.put('.outriggerignore', 'keys/');
  expect((await crowded.run('true')).code).toBe(0);
});

sandboxTest('a command is refused when more than 1,500 paths would have to be covered', async () => {
  const rig = await sandboxRig({ '.outriggerignore': '*.csv' });
  rig.outside('mkdir data && cd data && seq -f %g.csv 1501 | xargs touch');
  await expect(rig.run('touch ran')).rejects.toThrow(/can cover 1500\. Name whole folders in \.outriggerignore/);
  await rig.put('.outriggerignore', 'data/');
  expect([existsSync(rig.pathOf('ran')), (await rig.run('true')).code]).toEqual([false, 0]);
});
