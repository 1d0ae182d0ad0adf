import { rm, utimes } from 'node:fs/promises';
import { expect, it, vi } from 'vitest';
import { diskWorkspace } from '../../core/workspace/testing/disk-workspace';
import { instructionsFeature } from '.';

async function setUp(files, { limit = 64_000, ...options } = {}) {
  const disk = await diskWorkspace(files, options);
  const [source] = instructionsFeature(disk.workspace, () => limit).contextSources;
  const ask = (names = [], knownKeys = []) => source({ attachments: [], files: names.map(disk.uriOf), knownKeys });
  const bodies = async (names = []) => (await ask(names)).map(({ text }) => text.split('\n\n')[1]);
  return { disk, ask, bodies };
}

it('gives those of every folder down to each file, root first', async () => {
  const { bodies } = await setUp({ 'a/b/AGENTS.md': 'b', 'a/AGENTS.md': 'a', 'AGENTS.md': 'root', 'z/AGENTS.md': 'z' });
  expect(await bodies()).toEqual(['root']);
  expect(await bodies(['a/b/c/f.ts', '../outside/f.ts'])).toEqual(['root', 'a', 'b']);
});

it('says which of several folders each is for', async () => {
  const { ask } = await setUp({ 'api/AGENTS.md': 'a', 'web/AGENTS.md': 'w' }, { folders: ['api', 'web'] });
  expect((await ask()).map(({ text }) => /under (\S+)/.exec(text)[1])).toEqual(['0:', '1:']);
});

it('reads a byte order mark, CRLF and UTF-16 like the clean file', async () => {
  const marked = '\uFEFFé one\r\ntwo\r\n';
  for (const content of [marked, Buffer.from(marked, 'utf16le'), Buffer.from(marked, 'utf16le').swap16()]) {
    expect(await (await setUp({ 'AGENTS.md': content })).bodies()).toEqual(['é one\ntwo']);
  }
});

it('cuts the longest, keeps the nearest, and tells both model and user', async () => {
  const { ask } = await setUp({ 'AGENTS.md': 'r'.repeat(500), 'a/AGENTS.md': 'near' }, { limit: 100 });
  const [root, near] = await ask(['a/f']);
  expect(root.text).toMatch(/\nr{96}\n\n\[AGENTS.md was cut to 96 of its 500 characters/);
  expect(root.warning).toContain('outrigger.instructions.maxCharacters');
  expect(near).toEqual({ key: expect.any(String), text: expect.stringMatching(/near$/) });
});

it('withdraws a file once it is deleted, and only then', async () => {
  const { ask, disk } = await setUp({ 'a/AGENTS.md': 'a' });
  const [item] = await ask(['a/f']);
  expect(await ask([], [item.key, 'another:key'])).toEqual([item]);
  await rm(disk.pathOf('a'), { recursive: true });
  expect(await ask(['a/f'], [item.key])).toEqual([{ key: item.key, text: expect.stringContaining('no longer apply') }]);
});

it('follows a link inside the workspace, and reports one that leads out', async () => {
  const { ask, disk } = await setUp({ 'RULES.md': 'rules', '../secret': 'hunter2', 'a/f': '' });
  await Promise.all([disk.link('AGENTS.md', 'RULES.md'), disk.link('a/AGENTS.md', '../../secret')]);
  const [root, nested] = await ask(['a/f']);
  expect(root.text).toMatch(/rules$/);
  expect(nested.warning).toContain('leads outside the workspace');
  expect(nested.text).not.toContain('hunter2');
});

it('gives nothing in an untrusted workspace', async () => {
  const { ask, disk } = await setUp({ 'AGENTS.md': 'root' });
  disk.workspace.isTrusted = () => false;
  expect(await ask()).toEqual([]);
});

it('gives nothing to a chat that is limited to one file', async () => {
  const { workspace } = await diskWorkspace({ 'AGENTS.md': 'root' });
  const [source] = instructionsFeature(workspace, () => 100).contextSources;
  expect(await source({ scope: { kind: 'file' }, files: [], knownKeys: [] })).toEqual([]);
});

it('leaves out a file that is hidden, by its own name or its target’s, from the next request on', async () => {
  const { bodies, disk } = await setUp({ 'AGENTS.md': 'root', 'a/AGENTS.md': 'a', 'b/f': '', 'notes.md': 'notes' });
  await disk.link('b/AGENTS.md', '../notes.md');
  expect(await bodies(['a/f', 'b/f'])).toEqual(['root', 'a', 'notes']);
  await disk.put('.outriggerignore', 'a/\nnotes.md');
  expect(await bodies(['a/f', 'b/f'])).toEqual(['root']);
  await disk.put('.outriggerignore', '/AGENTS.md');
  expect(await bodies(['a/f', 'b/f'])).toEqual(['a', 'notes']);
});

it('notices the agent’s own edit even when time and size stay the same', async () => {
  const { bodies, disk } = await setUp({ 'AGENTS.md': 'old' });
  await utimes(disk.pathOf('AGENTS.md'), 1, 1);
  await bodies();
  await disk.workspace.write(disk.uriOf('AGENTS.md'), Buffer.from('new'));
  await utimes(disk.pathOf('AGENTS.md'), 1, 1);
  expect(await bodies()).toEqual(['new']);
});

it('asks the disk little once warm, and still notices what the watcher missed', async () => {
  const { bodies, disk } = await setUp({ 'AGENTS.md': 'root' });
  const files = Array.from({ length: 300 }, (_, index) => `${index}/f.ts`);
  await bodies(files);
  const [stat, read] = [vi.spyOn(disk.workspace, 'stat'), vi.spyOn(disk.workspace, 'read')];
  await bodies(files);
  expect([stat.mock.calls.length, read.mock.calls.length]).toEqual([6, 0]);

  await Promise.all([disk.put('AGENTS.md', 'changed'), disk.put('299/AGENTS.md', 'new')]);
  expect(await bodies(files)).toEqual(['changed']);
  for (let step = 0; step < 75; step++) await bodies(files);
  expect(await bodies(files)).toEqual(['changed', 'new']);
});

it.each([
  ['.env', 'TOKEN=hunter2'],
  ['deploy', '-----BEGIN OPENSSH PRIVATE KEY-----\nhunter2'],
])('does not send the secret %s that a link leads to, and says so', async (name, content) => {
  const { ask, disk } = await setUp({ [name]: content });
  await disk.link('AGENTS.md', name);
  for (const items of [await ask(), await ask()]) {
    expect(JSON.stringify(items)).not.toContain('hunter2');
    expect(items[0].warning).toContain('may hold secrets');
  }
});
