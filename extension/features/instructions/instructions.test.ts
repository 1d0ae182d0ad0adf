import { rm, utimes } from 'node:fs/promises';
import { dirname } from 'node:path';
import { expect, it, vi } from 'vitest';
import { estimateTokens } from '../../../shared/tokens';
import { diskWorkspace } from '../../core/workspace/testing/disk-workspace';
import { instructionsFeature } from '.';

async function setUp(files, { limit = 64_000, window = undefined, ...options } = {}) {
  const disk = await diskWorkspace(files, options);
  const settings = { rules: [], maxCharacters: limit };
  const [source] = instructionsFeature(disk.workspace, () => settings).contextSources;
  const ask = (names = [], knownKeys = []) =>
    source({ files: names.map(disk.uriOf), knownKeys, limits: { window, reserve: 4000 } });
  const bodies = async (names = []) => (await ask(names)).map(({ text }) => text.split('\n\n')[1]);
  return { disk, ask, bodies, settings, source };
}

it('gives those of every folder down to each file, root first', async () => {
  const { bodies } = await setUp({ 'a/b/AGENTS.md': 'b', 'a/AGENTS.md': 'a', 'AGENTS.md': 'root', 'z/AGENTS.md': 'z' });
  expect(await bodies()).toEqual(['root']);
  expect(await bodies(['a/b/c/f.ts', '../outside/f.ts'])).toEqual(['root', 'a', 'b']);
});

it('says which of several folders each is for', async () => {
  const { ask } = await setUp({ 'api/AGENTS.md': 'a', 'web/AGENTS.md': 'w' }, { folders: ['api', 'web'] });
  expect((await ask()).map(({ text }) => /under (\S+),/.exec(text)[1])).toEqual(['0:', '1:']);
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
  expect(root.text).toMatch(/\nr{75}\n\n\[AGENTS.md was cut to 75 of its 500 characters/);
  expect(root.warning).toContain('outrigger.instructions.maxCharacters');
  expect(near).toMatchObject({ text: expect.stringMatching(/near$/), warning: undefined });
});

it('withdraws a file once it is deleted, and only then', async () => {
  const { ask, disk } = await setUp({ 'a/AGENTS.md': 'a' });
  const [item] = await ask(['a/f']);
  expect(await ask([], [item.key, 'another:key'])).toEqual([item]);
  await rm(disk.pathOf('a'), { recursive: true });
  expect(await ask(['a/f'], [item.key])).toMatchObject([
    { key: item.key, text: expect.stringContaining('no longer apply') },
  ]);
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
  const { source } = await setUp({ 'AGENTS.md': 'root' });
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

it('finds the rules of a folder that cannot be listed', async () => {
  const { bodies, disk } = await setUp({ 'AGENTS.md': 'root' });
  disk.workspace.list = () => Promise.reject(new Error('No permission.'));
  expect(await bodies()).toEqual(['root']);
});

it('lists a large folder once, and still notices its new rules', async () => {
  const { bodies, disk } = await setUp(Object.fromEntries(Array.from({ length: 101 }, (_, index) => [index, ''])));
  const list = vi.spyOn(disk.workspace, 'list');
  await bodies();
  await disk.put('AGENTS.md', 'new');
  expect([await bodies(), list.mock.calls.length]).toEqual([['new'], 1]);
});

it('asks the disk little once warm, and still notices what the watcher missed', async () => {
  const files = Array.from({ length: 40 }, (_, index) => `${index}/f.ts`);
  const { bodies, disk } = await setUp({ 'AGENTS.md': 'root', ...Object.fromEntries(files.map((file) => [file, ''])) });
  await bodies(files);
  const spies = (['list', 'stat', 'read'] as const).map((name) => vi.spyOn(disk.workspace, name));
  await bodies(files);
  // The root and four more folders; then the one file, and the ignore file.
  expect(spies.map(({ mock }) => mock.calls.length)).toEqual([1 + 4, 2, 0]);

  await Promise.all([disk.put('AGENTS.md', 'changed'), disk.put('39/AGENTS.md', 'new')]);
  expect(await bodies(files)).toEqual(['changed']);
  for (let step = 0; step < 10; step++) await bodies(files);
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

it('reads the Markdown files of the rules folder by name, after AGENTS.md, and notices new and changed ones', async () => {
  const { bodies, disk } = await setUp({
    'AGENTS.md': 'root',
    '.outrigger/rules/10-late.md': 'ten',
    '.outrigger/rules/2 early.MD': 'two',
    '.outrigger/rules/web/css.md': 'css',
    '.outrigger/rules/blank.md': ' \n',
    '.outrigger/rules/logo.png': 'png',
    '.outrigger/rules/._copy.md': 'a resource fork',
  });
  expect(await bodies()).toEqual(['root', 'two', 'ten', 'css']);
  await Promise.all([disk.put('.outrigger/rules/1.md', 'one'), disk.put('.outrigger/rules/10-late.md', 'later')]);
  await disk.put('.outriggerignore', 'css.md');
  expect(await bodies()).toEqual(['root', 'one', 'two', 'later']);
});

it('does not list a rules folder that leads out of the workspace', async () => {
  const { ask, disk } = await setUp({ '../private/plans.md': 'plans', '.outrigger/f': '' });
  await disk.link('.outrigger/rules', '../../private');
  const items = await ask();
  expect(items[0].warning).toContain('leads outside the workspace');
  expect(JSON.stringify(items)).not.toContain('plans');
});

it('takes the first of the other tools’ files where there is no AGENTS.md, and names those that gave way', async () => {
  const names = ['AGENTS.md', 'CLAUDE.md', '.github/copilot-instructions.md', '.clinerules'];
  const { ask, bodies, disk } = await setUp(Object.fromEntries(names.map((name) => [name, name])));
  expect((await ask())[0].label.leftOut).toEqual(
    names.slice(1).map((name) => `${name} was not loaded, because AGENTS.md comes first.`),
  );
  for (const name of names) {
    expect(await bodies()).toEqual([name]);
    await rm(disk.pathOf(name));
  }
  for (const name of ['.clinerules/b.md', '.clinerules/a.md', '.clinerules/workflows/w.md', 'pkg/CLAUDE.md']) {
    await disk.put(name, name);
  }
  expect(await bodies(['pkg/f'])).toEqual(['.clinerules/a.md', '.clinerules/b.md', 'pkg/CLAUDE.md']);
});

it('gives the same text once to a folder, but to each of two folders side by side', async () => {
  const files = { 'AGENTS.md': 'x', '.outrigger/rules/x.md': 'x', 'a/AGENTS.md': 'y', 'b/AGENTS.md': 'y' };
  expect(await (await setUp(files)).bodies(['a/f', 'b/f'])).toEqual(['x', 'y', 'y']);
});

it('gives the user’s own rules even without trust, and withdraws them', async () => {
  const { ask, disk, settings } = await setUp({ 'AGENTS.md': 'root' });
  disk.workspace.isTrusted = () => false;
  settings.rules = ['Use tabs.', ' ', 'Be brief.'];
  const items = await ask();
  expect(items).toMatchObject([{ text: expect.stringMatching(/\n\n- Use tabs.\n- Be brief.$/) }]);
  settings.rules = [];
  expect(await ask([], [items[0].key])).toMatchObject([
    { key: items[0].key, text: expect.stringContaining('no longer') },
  ]);
});

it.each([
  ['one long file', { 'AGENTS.md': 'r'.repeat(40_000) }, 'quarter of this model’s window'],
  ['Japanese', { 'AGENTS.md': '規'.repeat(20_000) + 'r'.repeat(20_000) }, 'quarter of this model’s window'],
  [
    '200 files',
    Object.fromEntries(Array.from({ length: 200 }, (_, n) => [`.outrigger/rules/${n}.md`, `Rule ${n}. `.repeat(20)])),
    'not loaded: .outrigger/rules/20.md, ',
  ],
])('fits %s into a quarter of a small window, and says what it left out', async (_, files, warning) => {
  const items = await (await setUp(files, { window: 16_000 })).ask();
  expect(estimateTokens(items.map(({ text }) => text).join(''))).toBeLessThanOrEqual(3000);
  expect(items.at(-1).warning).toContain(warning);
  expect(items.at(-1).label.leftOut).toEqual([items.at(-1).warning]);
});

it('changes no earlier cut when another folder’s rules come into play', async () => {
  const files = { 'AGENTS.md': 'r'.repeat(500), 'z/y/AGENTS.md': 'y'.repeat(500), 'a/AGENTS.md': 'a'.repeat(500) };
  const { ask } = await setUp(files, { limit: 400 });
  const before = await ask(['z/y/f']);
  const after = await ask(
    ['z/y/f', 'a/f'],
    before.map(({ key }) => key),
  );
  expect(after).toEqual([
    ...before,
    expect.objectContaining({ warning: expect.stringContaining('a/AGENTS.md was cut') }),
  ]);
});

it.each([
  ['a hidden folder', '.outrigger/rules', '../private'],
  ['a hidden folder, for another tool', '.clinerules', 'private'],
  ['a hidden file', '.outrigger/rules/a.md', '../../private/a.md'],
  ['a likely secret', '.outrigger/rules/a.md', '../../.env'],
  ['a folder outside', '.github', '../outside'],
])('sends nothing from behind a link to %s', async (_, link, target) => {
  const secrets = { 'private/a.md': 'hunter2', '.env': 'A=hunter2', '../outside/copilot-instructions.md': 'hunter2' };
  const { ask, disk } = await setUp({ ...secrets, '.outriggerignore': 'private/', [`${dirname(link)}/other`]: '' });
  await disk.link(link, target);
  expect(JSON.stringify(await ask())).not.toContain('hunter2');
});

it('takes back the note of too many files once all are loaded', async () => {
  const files = Object.fromEntries(Array.from({ length: 101 }, (_, n) => [`.outrigger/rules/${n}.md`, `Rule ${n}`]));
  const { ask, disk } = await setUp(files);
  const note = (await ask()).at(-1);
  expect(note.label.leftOut).toEqual([expect.stringContaining('100.md')]);
  await rm(disk.pathOf('.outrigger/rules/0.md'));
  const { key, label } = (await ask([], [note.key])).at(-1);
  expect([key, label]).toEqual([note.key, { kind: 'rules', name: note.label.name }]);
});
