import { execFile } from 'node:child_process';
import { devNull } from 'node:os';
import { promisify } from 'node:util';
import { describe, expect, test } from 'vitest';
import { diskWorkspace } from '../../../core/workspace/testing/disk-workspace';
import { serverAt } from '../connection/server';
import { githubRig } from '../testing/rig';
import { parseAddress, parseRepository } from './addresses';
import { chooseRepository } from './choose';
import { cloneCheckout, repositoryAt } from './clone';
import { virtualCheckout } from './virtual';

const github = serverAt('https://api.github.com');
const enterprise = serverAt('https://git.example/api/v3');
const shop = { owner: 'acme', repo: 'shop' };
const SHA = 'ab'.repeat(20);

test('a repository is given by its name or by any of its pages', () => {
  for (const text of [' acme/shop.git', 'github.com/acme/shop/', 'https://www.github.com/acme/shop/pull/1#top']) {
    expect(parseRepository(text, github)).toEqual(shop);
  }
  for (const text of ['acme', 'acme/..', '../shop', 'acme/shop/x', 'acme/shop?x', 'https://github.com/acme%2Fx/shop']) {
    expect(() => parseRepository(text, github)).toThrow(/OWNER\/REPO|names no repository/);
  }
  expect(parseAddress('https://git.example/acme/shop/pull/12', enterprise).page).toEqual(['pull', '12']);
  expect(() => parseAddress('https://me:secret@github.com/acme/shop', enterprise)).toThrow(
    /^That address is not on https:\/\/git\.example\. The setting outrigger\.github\.apiUrl chooses the server\.$/,
  );
});

test('the workspace gives the repository only when it has exactly one', async () => {
  const { parts, checkouts, context } = await githubRig({ apiUrl: github.apiUrl, checkout: shop });
  const choose = (named?: string) => chooseRepository(parts, named, context.signal);
  checkouts.push({ ...checkouts[0]!, owner: 'ACME' });
  expect(await choose()).toEqual(shop);
  checkouts[1]!.repo = 'docs';
  await expect(choose()).rejects.toThrow('several repositories: acme/shop, ACME/docs.');
  checkouts.length = 0;
  await expect(choose()).rejects.toThrow(/No folder.*OWNER\/REPO/);
  expect(await choose('acme/shop')).toEqual(shop);
});

describe('a virtual workspace', () => {
  const open = (uri: string, shown?: object, server = github) =>
    virtualCheckout({ name: 'shop', uri }, server, async () => shown);
  const uriAt = (type: number, id: string) =>
    `vscode-vfs://github%2B${Buffer.from(JSON.stringify({ v: 1, ref: { type, id } })).toString('hex')}/acme/shop`;

  test('names its repository, on github.com alone', async () => {
    const uri = 'vscode-vfs://github/acme/shop/my%20app';
    expect(await open(uri)).toMatchObject({ ...shop, kind: 'virtual', prefix: 'my app/', at: undefined });
    expect(await open(uri, undefined, enterprise)).toBeUndefined();
    expect(await open('vscode-vfs://azurerepos/acme/shop')).toBeUndefined();
  });

  test.each([
    [0, 'fix/größe', { branch: 'fix/größe' }],
    [1, 'v1', { tag: 'v1' }],
    [2, SHA, { commit: SHA }],
    [3, '12', { pullRequest: 12 }],
    [4, 'next', { branch: 'next' }],
    [4, SHA, { commit: SHA }],
  ])('is at the reference of type %i in its address', async (type, id, at) => {
    expect((await open(uriAt(type, id)))?.at).toEqual(at);
  });

  test('is not taken for the default branch when its address is unknown', async () => {
    await expect(open(uriAt(9, 'x'))).rejects.toThrow(/which branch/);
    await expect(open('vscode-vfs://github+zz/acme/shop')).rejects.toThrow(/which branch/);
  });

  test('is where its provider says, but keeps the number of a pull request', async () => {
    const shown = { type: 0, name: 'switched', revision: SHA };
    expect(await open(uriAt(4, 'main'), shown)).toMatchObject({ at: { branch: 'switched' }, shownCommit: SHA });
    expect((await open(uriAt(4, 'main'), { ...shown, type: 1 }))?.at).toEqual({ commit: SHA });
    expect((await open(uriAt(3, '12'), shown))?.at).toEqual({ pullRequest: 12 });
    expect((await open(uriAt(4, 'main'), { other: 'shape' }))?.at).toEqual({ branch: 'main' });
  });
});

describe('a clone', () => {
  test('has a remote in any of Git’s forms, on the configured server', () => {
    const here = [
      'https://me:p@ss@github.com/acme/shop.git/',
      'git@github.com:acme/shop.git',
      'github.com:/acme/shop',
      'ssh://git@ssh.github.com:443/acme/shop',
    ];
    const elsewhere = [
      'https://github.com@git.example/acme/shop',
      'git@github.com.example:acme/shop',
      '/srv/acme/shop',
    ];
    expect(here.map((remote) => repositoryAt(remote, github))).toEqual(here.map(() => shop));
    expect(elsewhere.filter((remote) => repositoryAt(remote, github))).toEqual([]);
    expect(repositoryAt('ssh://git@git.example:2222/acme/shop.git', enterprise)).toEqual(shop);
  });

  test('goes by the tracked remote, then origin, then upstream, also in a worktree and below the root', async () => {
    const disk = await diskWorkspace({ 'main/app/a.txt': 'a' });
    const env = { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: devNull, GIT_CONFIG_NOSYSTEM: '1' };
    const gitIn = (folder: string) => ({
      output: async (args: string[]) =>
        (await promisify(execFile)('git', args, { cwd: disk.pathOf(folder), env })).stdout,
    });
    const git = (line: string) => gitIn('main').output(line.split(' '));
    const open = (folder: string) => cloneCheckout({ name: folder, uri: disk.uriOf(folder) }, github, gitIn(folder));

    expect(await open('main')).toBeUndefined();
    await git('init --initial-branch trunk');
    await git('remote add origin git@git.example:mirror/shop');
    expect(await open('main')).toBeUndefined();
    await git('remote add fork https://token@github.com/me/shop');
    await git('remote add upstream git@github.com:acme/shop.git');
    expect(await open('main/app')).toMatchObject({ ...shop, kind: 'clone', prefix: 'app/', at: { branch: 'trunk' } });
    await git('remote set-url origin https://github.com/team/shop');
    await git('config branch.trunk.remote fork');
    expect(await open('main')).toMatchObject({ owner: 'me', prefix: '' });

    await git('-c user.name=A -c user.email=a@example.com commit --allow-empty -m First');
    await git('worktree add --detach ../second');
    expect(await open('second')).toMatchObject({ owner: 'team', at: { commit: (await git('rev-parse HEAD')).trim() } });
  });
});
