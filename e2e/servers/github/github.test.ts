import { Octokit } from '@octokit/core';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { DROP, refusal, startGitHub } from '.';
import { created, ok } from './route';
import { routes } from './routes';

async function rig() {
  const github = await startGitHub();
  const repository = github.repository('ada/app');
  const first = repository.commit({ 'a.txt': 'one\n', 'src/b.txt': 'two\n', 'run.sh': { executable: 'true\n' } });
  const as = (auth?: string) => {
    const { request } = new Octokit({ baseUrl: github.apiUrl, auth });
    return (route: string, params = {}) => request(route.replace('~', '/repos/ada/app'), params);
  };
  return { github, repository, first, as, ask: as(github.signIn()) };
}

async function cleanRig() {
  const made = await rig();
  onTestFinished(() => made.github.close());
  return made;
}

describe('the description fails a test', () => {
  it.each([
    ['GET ~/nothing', {}, 'there is no such operation'],
    ['GET ~/branches', { perPage: 1 }, 'there is no parameter perPage'],
    ['GET ~/branches', { page: 'last' }, 'page must be integer'],
    ['POST ~/git/refs', { ref: 'refs/heads/x' }, "body must have required property 'sha'"],
    ['POST ~/git/trees', { tree: [{ mode: '644' }] }, 'body/tree/0/mode must be equal to one of the allowed values'],
    ['POST ~/git/trees', { tree: [], baseTree: 'x' }, 'body has no field baseTree'],
  ])('that sends %s %j', async (route, params, fault) => {
    const { github, ask } = await rig();
    await ask(route, params).catch(() => undefined);
    await expect(github.close()).rejects.toThrow(fault);
  });

  it.each([
    [ok({ private: 'yes' }), 'reply/private must be boolean'],
    [ok({ html_url: 'no address' }), 'reply/html_url must match format "uri"'],
    [ok({ owner: { username: 'ada' } }), 'reply/owner has no field username'],
    [created({}), 'the status 201 is not described'],
  ])('whose route answers %j', async (answer, fault) => {
    const { github, ask } = await rig();
    const route = vi.spyOn(routes, 'repos/get').mockReturnValue(answer);
    onTestFinished(() => route.mockRestore());
    await expect(ask('GET ~')).rejects.toMatchObject({ status: 500 });
    await expect(github.close()).rejects.toThrow(fault);
  });
});

it('commits with real Git objects, and moves a branch only forward unless forced', async () => {
  const { repository, first, ask } = await cleanRig();
  await ask('POST ~/git/refs', { ref: 'refs/heads/fix/it', sha: first });
  const blob = await ask('POST ~/git/blobs', { content: btoa('three\n'), encoding: 'base64' });
  const tree = [
    { path: 'src/c.txt', mode: '100644', sha: blob.data.sha },
    { path: 'a.txt', mode: '100644', sha: null },
  ];
  const { data: made } = await ask('POST ~/git/trees', { base_tree: repository.git.commit(first).tree, tree });
  const { data: commit } = await ask('POST ~/git/commits', { message: 'Fix', tree: made.sha, parents: [first] });
  const move = (ref: string, sha: string, force = false) => ask('PATCH ~/git/refs/{ref}', { ref, sha, force });

  await move('heads/fix/it', commit.sha);
  expect(repository.texts('fix/it')).toEqual({ 'run.sh': 'true\n', 'src/b.txt': 'two\n', 'src/c.txt': 'three\n' });
  expect((await ask('GET ~/branches/fix/it')).data.commit).toMatchObject({
    sha: commit.sha,
    parents: [{ sha: first }],
  });
  await expect(move('heads/fix/it', first)).rejects.toThrow('not a fast forward');
  await move('heads/fix/it', first, true);
  expect((await ask('GET ~/git/ref/heads/fix/it')).data.object.sha).toBe(first);
  repository.protectedBranches.add('main');
  await expect(move('heads/main', commit.sha)).rejects.toThrow('Protected branch');
  await expect(ask('POST ~/git/trees', { base_tree: made.sha, tree })).rejects.toThrow('BadObjectState');
});

it('compares, and serves commits and contents', async () => {
  const { repository, ask } = await cleanRig();
  const changes = {
    'a.txt': '1\n',
    'src/b.txt': null,
    'b.txt': 'two\n',
    'c.png': Uint8Array.of(0),
    l: { link: 'a.txt' },
  };
  const head = repository.change(changes, { branch: 'topic' });
  repository.change({ other: '' });

  const { data } = await ask('GET ~/compare/main...topic');
  expect(data).toMatchObject({ status: 'diverged', commits: [{ sha: head }] });
  expect(data.files.map((file) => [file.filename, file.status, file.previous_filename, file.patch])).toEqual([
    ['a.txt', 'modified', undefined, '@@ -1 +1 @@\n-one\n+1'],
    ['b.txt', 'renamed', 'src/b.txt', undefined],
    ['c.png', 'added', undefined, undefined],
    ['l', 'added', undefined, '@@ -0,0 +1 @@\n+a.txt\n\\ No newline at end of file'],
  ]);
  expect((await ask('GET ~/commits/topic')).data.files).toEqual(data.files);
  expect((await ask('GET ~/commits')).data).toHaveLength(2);
  expect((await ask('GET ~/contents/src/b.txt')).data).toMatchObject({ type: 'file', content: `${btoa('two\n')}\n` });
  expect((await ask('GET ~/contents/l', { ref: 'topic' })).data).toMatchObject({ type: 'symlink', target: 'a.txt' });
  expect((await ask('GET ~/contents/src')).data).toMatchObject([{ path: 'src/b.txt' }]);
});

it('refuses by sign-in, scope and access, and in an empty repository', async () => {
  const { github, repository, as, ask } = await cleanRig();
  const workflow = { tree: [{ path: '.github/workflows/ci.yml', mode: '100644', content: '' }] };
  const statusOf = async (asking: ReturnType<typeof ask>) => (await asking.catch((error) => error)).status;

  expect((await ask('GET /user')).data.login).toBe('ada');
  expect(await statusOf(as()('GET ~'))).toBe(200);
  expect(await statusOf(as('stale')('GET ~'))).toBe(401);
  expect(await statusOf(as()('POST ~/git/trees', workflow))).toBe(401);
  expect(await statusOf(as(github.signIn({ scopes: ['repo'] }))('POST ~/git/trees', workflow))).toBe(404);
  expect(await statusOf(ask('POST ~/git/trees', workflow))).toBe(201);
  repository.isPrivate = true;
  repository.readOnlyUsers.add('ada');
  expect(await statusOf(as()('GET ~'))).toBe(404);
  expect(await statusOf(ask('GET ~'))).toBe(200);
  expect(await statusOf(ask('POST ~/git/trees', workflow))).toBe(404);
  github.repository('ada/empty');
  expect(await statusOf(ask('GET /repos/ada/empty/git/ref/heads/main'))).toBe(409);
});

it('pages with links, which a browser may keep for a minute', async () => {
  const { github, repository, first, ask } = await cleanRig();
  for (const name of ['a', 'b']) repository.refs.set(`refs/heads/${name}`, first);
  const { headers } = await ask('GET ~/branches', { per_page: 2 });
  expect(headers.link).toContain(`<${github.apiUrl}/repos/ada/app/branches?per_page=2&page=2>; rel="next"`);
  expect(headers['cache-control']).toContain('max-age=60');
  const last = await ask('GET ~/branches', { per_page: 2, page: 2 });
  expect(last.data).toMatchObject([{ name: 'main' }]);
  expect(last.headers.link).not.toContain('next');
});

it('fails a write before or after it takes effect', async () => {
  const { github, repository, first, ask } = await cleanRig();
  const body = { ref: 'refs/heads/new', sha: first };
  github.before = () => refusal(503, 'Unavailable');
  await expect(ask('POST ~/git/refs', body)).rejects.toThrow('Unavailable');
  expect(repository.head('new')).toBeUndefined();

  github.before = undefined;
  github.intercept = () => DROP;
  await expect(ask('POST ~/git/refs', body)).rejects.toThrow('other side closed');
  expect(repository.head('new')).toBe(first);
  expect(github.requests.at(-1)).toMatchObject({
    method: 'POST',
    body,
    authorization: expect.stringMatching(/^token /),
  });
});
