import { execSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { commandRig } from '../testing/command-rig';
import { parseGitRead } from './read-options';

/** A repository with one commit, in a chat that is in Ask mode. */
async function repository(files: Record<string, string> = {}, folders?: string[]) {
  const rig = await commandRig({ 'a.txt': 'one\n', ...files }, folders);
  const sh = (script: string) =>
    execSync(script, { cwd: rig.disk.pathOf('.'), encoding: 'utf8', stdio: 'pipe' }).trim();
  sh(
    'git init -qb main && git config user.name A && git config user.email a@example.test && git add -A && git commit -qm First',
  );
  await rig.chat.choose({ mode: 'ask' });
  async function read(command: string) {
    const { asked, result, row } = await rig.run(command);
    expect({ command, asked, state: row.state, result }).toMatchObject({ asked: false, state: 'completed' });
    return result.replace('Exit code 0.\n', '');
  }
  const isRefused = async (command: string, cwd?: string) => (await rig.run({ command, cwd })).row.state === 'denied';
  return { ...rig, sh, read, isRefused };
}

test('reads run unasked in Ask mode, and print what Git would', async () => {
  const { sh, read, user } = await repository({ 'src/b c.txt': 'b\n', 'same.txt': 'same\n' });
  user.sandbox = 'required';
  sh('echo more >> a.txt && git commit -qam Second && git commit -q --allow-empty -m Empty');
  sh('echo two >> "src/b c.txt" && echo new > new.txt && touch -t 200101010000 same.txt');
  for (const command of [
    'git diff --name-only',
    'git status',
    'git status -sb src',
    'git --no-pager diff',
    'git diff --stat HEAD~2 -- "src/b c.txt" a.txt',
    'git diff HEAD~2..HEAD',
    'git log -n 2 --oneline',
    'git log -p --author A --format="%h %s" main a.txt',
    'git log --graph --stat --all',
  ]) {
    expect(await read(command)).toBe(sh(`${command} | sed '1s/^/>/'`).slice(1));
  }
});

test.each([
  'git diff --output=m',
  'git diff --out=m',
  'git diff --no-index a b',
  'git diff --ext-diff',
  'git log --textconv -p',
  'git log --show-signature',
  'git log -L1,2:.env',
  'git log -Ssecret',
  'git log -n --output=m',
  'git log -p --full-diff a.txt',
  'git status -v',
  'git status -sv',
  'git diff HEAD:.env HEAD:a.txt',
  "git diff -- '*.txt'",
  'git -c core.pager=x log',
  'git -C .. status',
  'GIT_DIR=x git log',
  './git status',
  'git status && touch m',
  'git diff > m',
  'git stash',
])('%j is not a read', (command) => expect(parseGitRead(command, 'posix')).toBeUndefined());

test('the repository’s settings run nothing, and nothing is written', async () => {
  const { sh, read, disk } = await repository({ '.gitattributes': '*.txt filter=f diff=d', 'same.md': 'same' });
  const [script, mark] = [disk.pathOf('../script'), disk.pathOf('../ran')];
  await disk.put('../script', `#!/bin/sh\necho "$0 $*" >> ${mark}\n`);
  sh(`chmod +x ${script} && git clone -q . inner && git add inner`);
  const signed = sh('git cat-file commit HEAD').replace('\n\n', '\ngpgsig -----BEGIN PGP SIGNATURE-----\n x\n\n');
  await disk.put('../commit', `${signed}\n`);
  sh('git update-ref HEAD $(git hash-object -wt commit ../commit)');
  const keys =
    'core.fsmonitor core.pager pager.log diff.external diff.d.command diff.d.textconv filter.f.clean filter.f.process gpg.program';
  for (const key of keys.split(' ')) sh(`git config ${key} ${script}`);
  sh(`git -C inner config filter.g.clean ${script} && echo '* filter=g' > inner/.git/info/attributes`);
  sh('git config log.showSignature true && git config diff.submodule diff && git config status.submoduleSummary true');
  sh(`mkdir -p .git/hooks && cp ${script} .git/hooks/post-index-change`);
  sh('echo two | tee a.txt > inner/a.txt && touch -t 200101010000 same.md');
  const index = readFileSync(disk.pathOf('.git/index'));

  expect(await read('git diff HEAD')).toContain('+two');
  for (const command of ['git status', 'git diff', 'git log -p', 'git log --format="%G?"']) await read(command);
  expect(existsSync(mark)).toBe(false);
  expect(readFileSync(disk.pathOf('.git/index'))).toEqual(index);
  sh('git diff || true');
  expect(existsSync(mark)).toBe(true);
});

test('a missing object is not fetched', async () => {
  const { sh, disk, run } = await repository();
  sh(
    `git config remote.origin.url . && git config remote.origin.promisor true && git config remote.origin.uploadpack 'touch ../ran;:'`,
  );
  sh(`rm -f .git/objects/$(git rev-parse HEAD:a.txt | sed 's|..|&/|')`);
  await run('git log -p');
  expect(existsSync(disk.pathOf('../ran'))).toBe(false);
  expect(() => sh('GIT_NO_LAZY_FETCH=0 git log -p')).toThrow('unable to read');
  expect(existsSync(disk.pathOf('../ran'))).toBe(true);
});

test('hidden files stay hidden, by name, blob or tree', async () => {
  const { sh, read, run, isRefused } = await repository({
    '.outriggerignore': 'payroll/',
    'payroll/pay.txt': 'salary 1\n',
  });
  sh('echo two > a.txt && echo salary 2 > payroll/pay.txt && touch payroll/new.txt');
  for (const command of ['git status -uall', 'git diff', 'git diff --stat HEAD .', 'git log -p a.txt']) {
    const output = await read(command);
    expect(output).toContain('a.txt');
    expect(output).not.toMatch(/pay|salary/);
  }
  for (const command of ['git log -p', 'git log --stat', 'git diff payroll/pay.txt']) {
    expect((await run(command)).result).toMatch(/^[^\n]*has hidden[^\n]*$/);
  }
  expect(await read('git log --oneline')).toContain('First');
  expect(await isRefused(`git diff ${sh('git rev-parse HEAD:payroll/pay.txt')} a.txt`)).toBe(true);
  expect(await isRefused(`git diff ${sh('git rev-parse HEAD:payroll')} HEAD`)).toBe(true);
});

test('the text of a likely secret asks, and its name does not', async () => {
  const key = '-----BEGIN PRIVATE KEY-----\n1\n2\n3\n4\n5\n';
  const { sh, read, asks } = await repository({ '.env': 'A=1\n', 'kept.txt': key, 'gone.txt': key });
  sh('echo A=2 > .env && echo 6 >> kept.txt && rm gone.txt');
  for (const path of ['', '.env', 'kept.txt', 'gone.txt']) expect(await asks(`git diff -- ${path}`)).toBe(true);
  expect(await asks('git log -p')).toBe(true);
  expect(await read('git diff --stat')).toContain('.env');
});

test('nothing outside the workspace is shown, though the repository holds it', async () => {
  const { sh, read, isRefused } = await repository({ 'app/b.txt': 'b\n' }, ['app']);
  sh('echo two | tee a.txt > app/b.txt && git init -q app/inner');
  for (const command of ['git diff', 'git status', 'git log -p']) {
    const output = await read(command);
    expect(output).toContain('b.txt');
    expect(output).not.toContain('a.txt');
  }
  expect(await isRefused('git diff ../a.txt b.txt')).toBe(true);
  expect(await isRefused('git status', 'inner')).toBe(true);
});

test('outside a repository, a diff of two files is an ordinary command', async () => {
  expect(await (await commandRig({ a: '1', b: '2' })).asks('git diff a b')).toBe(true);
});

test('a graph orders commits its own way, and a secret in one of them still asks', async () => {
  const { sh, asks } = await repository();
  const on = (year: number) => `GIT_COMMITTER_DATE=${year}-01-01T00:00:00`;
  sh(`git switch -qc side && echo A=1 > .env && git add -f .env && ${on(2001)} git commit -qm Side`);
  sh(
    `git switch -q main && echo two > a.txt && ${on(2002)} git commit -qam Main && ${on(2003)} git merge -q side -m Merge`,
  );
  expect(sh('git log --graph -p -2')).toContain('A=1');
  expect([await asks('git log -p -2'), await asks('git log --graph -p -2')]).toEqual([false, true]);
});

test('a key at the end of a very long diff asks', async () => {
  const { sh, asks } = await repository({ 'b.txt': 'filler\n'.repeat(700_000), z: '-----BEGIN PRIVATE KEY-----\n1\n' });
  sh('rm b.txt z');
  expect(await asks('git diff')).toBe(true);
});

test('a patch over 4 MiB asks and says why, and a smaller one does not', async () => {
  const { sh, run, read, lastCall } = await repository({
    large: 'x'.repeat(4 * 2 ** 20),
    small: 'x'.repeat(4 * 2 ** 20 - 1000),
  });
  sh('rm large small');
  let caution;
  await run('git diff -- large', async () => {
    caution = (await lastCall()).row.caution;
    return { allowed: false };
  });
  expect(caution).toBe('This shows too much to be checked for private keys.');
  expect(await read('git diff -- small')).toContain('deleted file');
});

test('a conflict is shown', async () => {
  const { sh, read } = await repository();
  sh('git switch -qc side && echo side > a.txt && git commit -qam Side && git switch -q main');
  sh('echo main > a.txt && git commit -qam Main && ! git merge side');
  for (const command of ['git diff', 'git diff --name-only', 'git status -s'])
    expect(await read(command)).toBe(sh(command));
});

test('a name that is both a branch and a file is not guessed at', async () => {
  const { sh, run, read } = await repository({ main: 'program' });
  sh('echo two > a.txt');
  expect(await read('git diff main --')).toContain('+two');
  expect((await run('git diff main')).result).toContain('main is both a revision and a file');
});

test('a hidden folder stays hidden, however many files it holds', async () => {
  const { sh, read } = await repository({ '.outriggerignore': 'private/' });
  sh(`mkdir -p private/${'d'.repeat(250)}/${'e'.repeat(250)} && cd private/*/* && seq 5000 | xargs touch`);
  sh('echo two > a.txt');
  expect(await read('git status -s')).toBe(' M a.txt');
});
