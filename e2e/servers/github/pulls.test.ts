import { Octokit } from '@octokit/core';
import { expect, onTestFinished, test } from 'vitest';
import { startGitHub } from '.';
import { checksOf } from './checks';
import { openPull } from './pulls';

const lines = Array.from({ length: 30 }, (_, index) => `line ${index + 1}\n`).join('');

async function rig() {
  const github = await startGitHub();
  onTestFinished(() => github.close());
  const repository = github.repository('ada/app');
  repository.commit({ 'a.txt': lines, 'old.txt': 'moved\n' });
  const changed = lines.replace('line 2\n', 'two\n').replace('line 28\n', 'late\n');
  const changes = { 'a.txt': changed, 'b.png': Uint8Array.of(0, 1), 'old.txt': null, 'new.txt': 'moved\n' };
  repository.change(changes, { branch: 'work' });
  const { request } = new Octokit({ baseUrl: github.apiUrl, auth: github.signIn() });
  const ask = async (route: string, params = {}) => (await request(route.replace('~', '/repos/ada/app'), params)).data;
  return { repository, ask };
}

test('a pull request is opened once, and only for commits; the list tells forks apart', async () => {
  const { repository, ask } = await rig();
  const create = (head: string) => ask('POST ~/pulls', { head, base: 'main', title: 'Work', draft: true });
  expect(await create('work')).toMatchObject({ number: 1, draft: true, head: { sha: repository.head('work') } });
  await expect(create('ada:work')).rejects.toThrow('already exists');
  await expect(create('main')).rejects.toThrow('No commits between');
  await expect(create('nothing')).rejects.toThrow('"field":"head"');

  const sha = openPull(repository, { head: 'work', fork: 'grace/app' }).push({ 'c.txt': 'c\n' });
  openPull(repository, { head: 'work', fork: 'linus/app' }).state = 'merged';
  expect(await ask('GET ~/pulls')).toMatchObject([{ number: 2 }, { number: 1 }]);
  expect(await ask('GET ~/pulls', { head: 'grace:work' })).toMatchObject([
    { head: { sha, repo: { full_name: 'grace/app' } } },
  ]);
  expect(await ask('GET ~/pulls', { state: 'closed' })).toMatchObject([{ number: 3, state: 'closed' }]);
});

test('files come from the merge base, in pages and up to the cap', async () => {
  const { repository, ask } = await rig();
  const pull = openPull(repository, { head: 'work' });
  repository.change({ 'later.txt': 'on main\n' });
  const [text, binary, renamed] = await ask('GET ~/pulls/1/files');
  expect(text.patch).toMatch(/^@@ -1,5 \+1,5 @@\n line 1\n-line 2\n\+two\n/);
  expect([binary.patch, renamed.previous_filename, renamed.status]).toEqual([undefined, 'old.txt', 'renamed']);
  pull.mostFiles = 2;
  pull.patchless.add('a.txt');
  expect((await ask('GET ~/pulls/1/files'))[0]).not.toHaveProperty('patch');
  expect(await ask('GET ~/pulls/1/files', { per_page: 2, page: 2 })).toEqual([]);
  expect(await ask('GET ~/pulls/1')).toMatchObject({ changed_files: 3, commits: 1 });
});

test('a review is checked against the diff, and its comments go out of date', async () => {
  const { repository, ask } = await rig();
  const pull = openPull(repository, { head: 'work', author: 'ada' });
  const review = (more: object) => ask('POST ~/pulls/1/reviews', { event: 'COMMENT', body: 'Hm', ...more });
  const on = (place: object) => ({ comments: [{ path: 'a.txt', body: 'Why?', ...place }] });
  await expect(review(on({ line: 15 }))).rejects.toThrow('Line could not');
  await expect(review(on({ path: 'b.png', line: 1 }))).rejects.toThrow('Line could not');
  await expect(review(on({ start_line: 2, line: 28 }))).rejects.toThrow('same hunk');
  await expect(review(on({ start_line: 2, line: 2 }))).rejects.toThrow('must precede');
  await expect(review({ event: 'APPROVE' })).rejects.toThrow('your own');
  await expect(review({ body: '' })).rejects.toThrow('body is required');
  await expect(review({ commit_id: pull.baseSha })).rejects.toThrow('not part of');
  expect(await ask('GET ~/pulls/1/reviews')).toEqual([]);

  expect(await review(on({ start_line: 1, line: 2 }))).toMatchObject({ state: 'COMMENTED', commit_id: pull.headSha });
  expect(await ask('GET ~/pulls/1/comments')).toMatchObject([{ start_line: 1, line: 2, user: { login: 'ada' } }]);
  pull.push({ 'a.txt': lines });
  expect((await ask('GET ~/pulls/1/comments'))[0]).not.toHaveProperty('line');
  pull.comments.push({ author: 'linus', body: 'Hello' });
  expect(await ask('GET ~/issues/1/comments')).toMatchObject([{ body: 'Hello' }]);
});

test('a commit has the latest of each check, and is pending while it has no status', async () => {
  const { repository, ask } = await rig();
  const commit = repository.head()!;
  const { runs, statuses } = checksOf(repository);
  expect(await ask(`GET ~/commits/${commit}/status`)).toMatchObject({ state: 'pending', total_count: 0 });
  runs.push({ commit, name: 'unit', conclusion: 'failure' }, { commit, name: 'unit' });
  statuses.push({ commit, context: 'deploy', state: 'error' });
  expect(await ask('GET ~/commits/main/check-runs')).toMatchObject({
    check_runs: [{ status: 'in_progress', conclusion: null }],
  });
  expect(await ask('GET ~/commits/main/status')).toMatchObject({ state: 'failure', statuses: [{ context: 'deploy' }] });
});
