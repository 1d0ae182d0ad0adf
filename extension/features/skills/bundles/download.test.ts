import { describe, expect, it, onTestFinished, vi } from 'vitest';
import type { GitFile } from '../../../../e2e/servers/github';
import { eventually } from '../../../../shared/testing/waiting';
import type { TreeEntry } from './github';
import { bundleRig, MIB, MIT, never, skill } from './testing/rig';

const SKILL = { 'SKILL.md': skill('review') };
const many = (count: number, content: (index: number) => GitFile = () => '') =>
  Object.fromEntries(Array.from({ length: count }, (_, index) => [`assets/${index}`, content(index)]));

/** Every request still goes to the loopback server. */
function standInForPublicHosts({ github, settings }: Awaited<ReturnType<typeof bundleRig>>): void {
  const { fetch } = globalThis;
  const hosts = { 'https://api.github.com': github.apiUrl, 'https://raw.githubusercontent.com': github.rawUrl };
  vi.stubGlobal('fetch', (address: string, init: RequestInit) => {
    const { origin, pathname, search } = new URL(address);
    return fetch(hosts[origin] + pathname + search, init);
  });
  onTestFinished(() => void vi.unstubAllGlobals());
  settings.apiUrl = 'https://api.github.com/';
}

describe('unsafe shapes', () => {
  it.each<[string, Record<string, GitFile>, string]>([
    ['a submodule', { vendor: { submodule: 'c'.repeat(40) } }, '"vendor" is a submodule'],
    ['a parent folder', { '../evil': '' }, 'is not safe'],
    ['a dot as a name', { 'a/./b': '' }, 'is not safe'],
    ['a backslash', { '..\\evil': '' }, 'is not safe'],
    ['a drive', { 'C:/evil': '' }, 'is not safe'],
    ['Git’s own folder', { '.GIT/config': '' }, 'is not safe'],
    ['a line break', { 'a\nb': '' }, '"a\\nb" is not safe'],
    ['a direction override', { 'a\u202Edm.sh': '' }, 'is not safe'],
    ['a closing dot', { 'SKILL.md.': '' }, 'is not safe'],
    ['a very long path', { ['a'.repeat(513)]: '' }, 'is not safe'],
    ['files that differ in case', { 'skill.md': '' }, '"SKILL.md" and "skill.md" collide'],
    ['folders that differ in case', { 'Docs/a': '', 'docs/b': '' }, '"Docs" and "docs" collide'],
    ['names that differ in composition', { 'caf\u00E9': '', 'cafe\u0301': '' }, 'collide'],
    ['a file and a folder of one name', { a: '', 'a/b': '' }, 'collide'],
    ['a huge link', { a: { link: 'x'.repeat(2000) } }, 'is too long'],
    ['1,001 files', many(1000), 'this has 1,001'],
    ['more than 16 MiB', { big: Buffer.alloc(16 * MIB) }, 'may have 16 MiB'],
  ])('refuses %s before any download', async (_, files, cause) => {
    const rig = await bundleRig();
    await expect(rig.preview({ ...SKILL, ...files })).rejects.toThrow(cause);
    expect(rig.blobRequests()).toEqual([]);
  });

  it.each([
    ['../../outside.md', 'leads out of the bundle'],
    ['../../pack/SKILL.md', 'leads out of the bundle'],
    ['/etc/hosts', 'leads out of the bundle'],
    ['..\\SKILL.md', 'leads out of the bundle'],
    ['missing.md', 'leads to nothing'],
    ['missing/../notes.md', 'leads to nothing'],
    ['notes.md/', 'leads to nothing'],
    ['../docs', 'leads to a folder'],
    ['..', 'leads to a folder'],
    ['../sound', 'leads to another link'],
    ['../sound/../SKILL.md', 'leads to another link'],
    ['link', 'leads to another link'],
  ])('refuses a link to %s, which %s', async (link, cause) => {
    const rig = await bundleRig();
    const files = {
      'outside.md': '',
      'pack/SKILL.md': skill('review'),
      'pack/sound': { link: 'SKILL.md' },
      'pack/docs/notes.md': '',
      'pack/docs/link': { link },
    };
    await expect(rig.preview(files, 'pack')).rejects.toThrow(`The link "docs/link" ${cause}`);
  });

  it('copies the target of a link, and counts the copy', async () => {
    const rig = await bundleRig();
    await rig.install({ ...SKILL, 'docs/notes.md': 'Notes', 'references/a.md': { link: './../docs//notes.md' } });
    expect(await rig.read('review', 'references/a.md')).toBe('Notes');

    rig.github.requests.length = 0;
    const files = { ...SKILL, big: Buffer.alloc(9 * MIB), copy: { link: 'big' } };
    await expect(rig.preview(files)).rejects.toThrow('may have 16 MiB');
    expect(rig.blobRequests()).toHaveLength(1);
  });

  it('refuses a truncated tree, but not a small folder of a huge repository', async () => {
    const rig = await bundleRig({ mostTreeEntries: 5 });
    const files = { 'pack/SKILL.md': skill('review'), ...many(9), vendor: { submodule: 'c'.repeat(40) } };
    await expect(rig.preview(files)).rejects.toThrow('truncated');
    expect((await rig.trace(files, 'pack')).name).toBe('review');
  });

  it.each([
    ['nowhere', 'has no folder "nowhere"'],
    ['pack/SKILL.md', '"pack/SKILL.md" is a file'],
    ['alias', '"alias" is a link'],
    ['vendor/pack', '"vendor" is a submodule'],
  ])('explains the folder %s', async (subpath, cause) => {
    const rig = await bundleRig();
    const files = { 'pack/SKILL.md': skill('review'), alias: { link: 'pack' }, vendor: { submodule: 'c'.repeat(40) } };
    await expect(rig.preview(files, subpath)).rejects.toThrow(cause);
  });

  it('takes exactly 1,000 files and 16 MiB, and fetches equal files once', async () => {
    const rig = await bundleRig();
    const bundle = await rig.trace({ ...SKILL, ...many(998), big: Buffer.alloc(16 * MIB - SKILL['SKILL.md'].length) });
    expect([bundle.files.length, bundle.size, rig.github.requests.length]).toEqual([1000, 16 * MIB, 5]);
  });
});

describe('the server', () => {
  it.each([
    ['other bytes', (text: string) => text.replace('Do', 'No'), 'does not match its Git hash'],
    ['fewer bytes', (text: string) => text.slice(1), 'does not match its Git hash'],
    ['more bytes', (text: string) => text.repeat(1000), 'is larger than the commit says'],
  ])('cannot send %s', async (_, change, cause) => {
    const rig = await bundleRig();
    rig.github.intercept = (path, answer) =>
      path.includes('/blobs/') ? { ...answer, body: Buffer.from(change(String(answer.body))) } : answer;
    await expect(rig.preview(SKILL)).rejects.toThrow(`"SKILL.md" ${cause}`);
  });

  it('cannot pass the size limit by listing one of two equal files as small', async () => {
    const rig = await bundleRig();
    rig.github.intercept = (path, { body }) => {
      if (path.includes('/trees/')) (body as { tree: TreeEntry[] }).tree.find((entry) => entry.path === 'a')!.size = 1;
    };
    await expect(rig.preview({ ...SKILL, a: 'twice', b: 'twice' })).rejects.toThrow('sizes that the server listed');
  });

  it('names a commit or a repository that it lacks', async () => {
    const rig = await bundleRig();
    const { api, source } = rig.publish(SKILL);
    for (const wrong of [{ commit: 'f'.repeat(40) }, { repository: 'ada/private' }]) {
      const tracing = rig.installer.trace({ api, source: { ...source, ...wrong } }, never);
      await expect(tracing).rejects.toThrow(/has no commit \w{40} in a public repository ada\//);
    }
  });

  it('says when the rate limit ends', async () => {
    const rig = await bundleRig({ rateLimit: 2 });
    await expect(rig.preview(SKILL)).rejects.toThrow('is used up. Try again in 60 minutes.');
  });

  it.each([
    [{ status: 429, headers: { 'retry-after': '120' } }, 'Try again in 2 minutes.'],
    [{ status: 401 }, 'requires a sign-in'],
    [{ status: 403, body: { message: 'Repository access blocked' } }, 'status 403. Repository access blocked'],
    [{ status: 200, body: Buffer.from('<html>') }, 'did not answer as GitHub’s API does'],
    [{ status: 200, body: { sha: 'a'.repeat(40), tree: { sha: 'b'.repeat(40) } } }, 'with another commit'],
  ])('explains the answer %#', async (answer, cause) => {
    const rig = await bundleRig();
    rig.github.intercept = () => answer;
    await expect(rig.preview(SKILL)).rejects.toThrow(cause);
  });

  it('gets six requests at once, and no more after Stop', async () => {
    const rig = await bundleRig();
    const stop = new AbortController();
    rig.github.intercept = (path) => (path.includes('/blobs/') ? new Promise(() => {}) : undefined);
    const previewing = rig.installer.preview(rig.publish({ ...SKILL, ...many(20, String) }), stop.signal);
    await eventually(() => expect(rig.blobRequests()).toHaveLength(6));
    stop.abort(new Error('Stopped'));
    await expect(previewing).rejects.toThrow('Stopped');
    expect(rig.blobRequests()).toHaveLength(6);
  });

  it('spends the public API’s limit only on listings, and on a file that the other host gets wrong', async () => {
    const rig = await bundleRig({ rateLimit: 4 });
    standInForPublicHosts(rig);
    rig.github.intercept = (path) => (path.endsWith('/stale') ? { status: 200, body: Buffer.from('old') } : undefined);

    const files = { LICENSE: MIT, 'p/SKILL.md': skill('review'), 'p/a #1?.md': 'odd', 'p/stale': 'new' };
    expect(await rig.install(files, 'p')).toMatchObject({ server: 'api.github.com', license: 'MIT' });
    expect([await rig.read('review', 'a #1?.md'), await rig.read('review', 'stale')]).toEqual(['odd', 'new']);
    expect(rig.blobRequests()).toHaveLength(1);
  });
});

describe('the sign-in', () => {
  it('reads a private repository, whose paths go to the API alone', async () => {
    const rig = await bundleRig();
    standInForPublicHosts(rig);
    const place = rig.publish({ ...SKILL, 'assets/empty': '' });
    rig.github.repository('ada/tools').isPrivate = true;
    await expect(rig.installer.trace(place, never)).rejects.toThrow('Outrigger: Sign in to GitHub');

    rig.user.token = rig.github.signIn();
    const { files } = await rig.installer.trace(place, never);
    expect([...files].map(([path, bytes]) => [path, Buffer.from(bytes).toString()])).toEqual([
      ['SKILL.md', skill('review')],
      ['assets/empty', ''],
    ]);
    expect(rig.github.requests.filter(({ path }) => path.startsWith('/raw/'))).toEqual([]);

    rig.github.revoke(rig.user.token);
    await expect(rig.installer.trace(place, never)).rejects.toThrow('no longer accepts the sign-in');
  });

  it('is not sent for a public one until the rate limit is used up', async () => {
    const rig = await bundleRig({ rateLimit: 5 });
    rig.user.token = rig.github.signIn();
    const signed = () => rig.github.requests.filter(({ authorization }) => authorization);
    await rig.preview(SKILL);
    expect(signed()).toEqual([]);
    expect(await rig.install({ ...SKILL, ...many(3, String) })).toMatchObject({ name: 'review' });
    expect(signed()).toHaveLength(4);
  });

  it('takes no more of a file than the commit says', async () => {
    const rig = await bundleRig();
    const place = rig.publish(SKILL);
    rig.github.repository('ada/tools').isPrivate = true;
    rig.user.token = rig.github.signIn();
    rig.github.intercept = (path) => (path.includes('/blobs/') ? { status: 200, body: Buffer.alloc(MIB) } : undefined);
    await expect(rig.installer.trace(place, never)).rejects.toThrow('is larger than the commit says');
  });
});
