import { expect, test } from 'vitest';
import { DROP } from '../../../../e2e/servers/github';
import { openPull, pullsOf } from '../../../../e2e/servers/github/pulls';
import { commitRig } from './testing/rig';

test('the status gives the exact HEAD of whatever the workspace shows', async () => {
  const { call, repository, checkouts, head, user } = await commitRig();
  const work = repository.change({ b: 'B' }, { branch: 'work' });
  repository.refs.set('refs/tags/v1', head);
  openPull(repository, { head: 'work' });
  for (const [at, current] of [
    [undefined, `branch main\nHEAD: ${head}`],
    [{ branch: 'work' }, `branch work\nHEAD: ${work}`],
    [{ branch: 'v1' }, `tag v1\nHEAD: ${head}`],
    [{ branch: 'lost' }, 'branch lost\nHEAD: none'],
    [{ commit: work }, `a detached commit\nHEAD: ${work}`],
    [{ pullRequest: 1 }, `pull request #1, branch work\nHEAD: ${work}`],
  ]) {
    checkouts[0]!.at = at;
    const status = await call('status');
    expect(status).toContain(`Current: ${current}`);
    expect(status).toContain(`Default branch: main, HEAD ${head}`);
  }
  user.token = undefined;
  expect(await call('status', { branch: 'work' })).toMatch(new RegExp(`Branch: work, HEAD ${work}\n.*not signed in`));
  await expect(call('status', { repository: 'ada/other' })).rejects.toThrow('not open in the workspace');
});

test('a branch starts at the expected HEAD, and never replaces one', async () => {
  const { call, prepare, repository, head, context, writes } = await commitRig();
  const content = await call('create_branch', { branch: 'fix/#1-é', expectedHead: head });
  expect(repository.head('fix/#1-é')).toBe(head);
  expect(content).toContain('did not switch');
  expect(content).toContain('https://vscode.dev/github/ada/app/tree/fix/%231-%C3%A9');
  await expect(call('create_branch', { branch: 'fix/#1-é', expectedHead: head })).rejects.toThrow('already exists');
  for (const branch of ['a b', 'a..b', '-a', 'a/', 'a.lock', 'HEAD', 'refs/heads/a'])
    await expect(call('create_branch', { branch, expectedHead: head })).rejects.toThrow('valid Git branch name');
  await expect(call('create_branch', { branch: 'b', expectedHead: head.slice(0, 7) })).rejects.toThrow('all 40');

  const prepared = await prepare('create_branch', { branch: 'late', expectedHead: head });
  const moved = repository.change({ b: 'B' });
  await expect(prepared.run(context)).rejects.toThrow(`HEAD moved: branch main is at ${moved}`);
  expect(writes()).toHaveLength(1);
});

test('a branch can start at another one, or at the commit that a stale workspace shows', async () => {
  const { call, repository, head, checkouts } = await commitRig();
  const work = repository.change({ b: 'B' }, { branch: 'work' });
  await call('create_branch', { branch: 'stacked', from: 'work', expectedHead: work });
  repository.change({ c: 'C' });
  checkouts[0]!.shownCommit = head;
  await call('create_branch', { branch: 'safe', expectedHead: head });
  expect([repository.head('stacked'), repository.head('safe')]).toEqual([work, head]);
});

test.for([true, false])('a pull request opens with the agent’s own words (draft: %s)', async (draft) => {
  const { call, repository } = await commitRig();
  repository.change({ b: 'B' }, { branch: 'work' });
  const words = { title: 'Add "b" & <i>more</i>', body: '## Why\n\n{owner} `b`' };
  const content = await call('create_pull_request', { head: 'work', draft, ...words });
  expect(pullsOf(repository)).toMatchObject([{ ...words, head: 'work', base: 'main', isDraft: draft }]);
  expect(content).toContain(pullsOf(repository)[0]!.htmlUrl);
});

test('a pull request needs commits, and is never opened twice', async () => {
  const { call, prepare, repository, github, context, writes } = await commitRig();
  const open = (head: string) => call('create_pull_request', { head, title: 'T' });
  await expect(open('main')).rejects.toThrow('two branches');
  await expect(open('lost')).rejects.toThrow('no branch lost');
  await expect(open('work')).rejects.toThrow('Commit to it first');

  repository.change({ b: 'B' }, { branch: 'work' });
  const waiting = await prepare('create_pull_request', { head: 'work', title: 'T' });
  github.intercept = (_path, _answer, { method }) => (method === 'POST' ? DROP : undefined);
  await expect(open('work')).rejects.toMatchObject({ kind: 'unknown-outcome' });
  github.intercept = undefined;
  await expect(open('work')).rejects.toThrow(/#1 .* is already open/);
  expect(writes()).toHaveLength(1);
  await expect(waiting.run(context)).rejects.toThrow(/#1 .* is already open/);
});

test('a write that a browser has resent is not reported as undone', async () => {
  const { call, repository, github, head } = await commitRig();
  github.before = ({ method }) => void (method === 'POST' && repository.refs.set('refs/heads/new', head));
  expect(await call('create_branch', { branch: 'new', expectedHead: head })).toContain(`HEAD: ${head}`);
  repository.change({ b: 'B' }, { branch: 'work' });
  github.before = ({ method }) => void (method === 'POST' && repository.change({ c: 'C' }, { branch: 'theirs' }));
  await expect(call('create_branch', { branch: 'theirs', expectedHead: head })).rejects.toThrow('already exists');
  github.before = ({ method }) => void (method === 'POST' && openPull(repository, { head: 'work' }));
  await expect(call('create_pull_request', { head: 'work', title: 'T' })).rejects.toThrow(/#1 .* may have made it/);
});
