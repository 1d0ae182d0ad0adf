import { expect, test } from 'vitest';
import { encodeText } from '../../core/log/storage';
import { FILE, fileOf, hooksRig } from './testing/hooks-rig';

const good = fileOf({ notify: 'Hi' });
const lines = async (rig) =>
  (await rig.list()).components.map(({ origin, path, state, problems }) => [origin, path, problems[0] ?? state]);
const cause = (text) => expect.stringContaining(text);

test('every source is listed, off, and a bad one hides no other', async () => {
  const files = { [`a/${FILE}`]: '{', [`b/${FILE}`]: good, 'x/h.json': good, 'x/s/hooks/outrigger.json': good };
  const rig = await hooksRig(files, { folders: ['a', 'b', 'c'] });
  await rig.disk.link('x/out.json', `../b/${FILE}`);
  rig.bundles.push({
    name: 'kit',
    files: [],
    hooks: ['hooks/outrigger.json'],
    disabled: [
      { kind: 'hook', path: 'hooks/hooks.json', reason: 'Native hooks never run.' },
      { kind: 'agent', path: 'agents/a.md', reason: 'Agents never run.' },
    ],
    read: async () => encodeText(good),
  });
  const chatSkills = [{ path: './s/SKILL.md' }, { path: 's' }, { path: 'plain' }, { path: '../b' }];
  const hooks = [JSON.parse(good), './h.json', `../b/${FILE}`, 'out.json', 'none.json', 7];
  rig.extensions.push(
    { id: 'acme.odd', uri: rig.disk.uriOf('x'), manifest: null },
    { id: 'acme.x', uri: rig.disk.uriOf('x'), manifest: { outrigger: { hooks }, contributes: { chatSkills } } },
    { id: 'acme.y', uri: rig.disk.uriOf('x'), manifest: { 'outrigger.hooks': 'h.json' } },
  );
  expect(await lines(rig)).toEqual([
    ['Folder a', FILE, cause('Line 1')],
    ['Folder b', FILE, 'off'],
    ['Bundle kit', 'hooks/outrigger.json', 'off'],
    ['Bundle kit', 'hooks/hooks.json', 'Native hooks never run.'],
    ['Extension acme.x', 'package.json', 'off'],
    ['Extension acme.x', 'h.json', 'off'],
    ['Extension acme.x', 'package.json, entry 3', cause('stay within the package')],
    ['Extension acme.x', 'out.json', cause('through a link')],
    ['Extension acme.x', 'none.json', 'There is no such file.'],
    ['Extension acme.x', 'package.json, entry 6', cause('one object')],
    ['Extension acme.x', 's/hooks/outrigger.json', 'off'],
    ['Extension acme.y', 'h.json', 'off'],
  ]);
});

test('a folder’s file may be linked within the workspace, but not out of it', async () => {
  const rig = await hooksRig({ 'a/kept/hooks.json': good, 'out/hooks.json': good }, { folders: ['a', 'b'] });
  await rig.disk.link('a/.outrigger', 'kept');
  await rig.disk.link('b/.outrigger', '../out');
  expect((await lines(rig)).map((line) => line[2])).toEqual(['off', cause('outside the workspace')]);
});

test('in Restricted Mode a folder’s file is neither on nor can it be enabled', async () => {
  const rig = await hooksRig({ [FILE]: good });
  await rig.enableAll();
  const [{ id, digest }] = (await rig.list()).components;
  rig.disk.workspace.isTrusted = () => false;
  expect((await rig.list()).components).toMatchObject([{ state: 'lapsed', problems: [cause('Restricted Mode')] }]);
  await expect(rig.ask('enable', { id, digest })).rejects.toThrow('changed since they were shown');
});

test('only what was shown can be enabled, and trust holds for that alone', async () => {
  const rig = await hooksRig({ [FILE]: good });
  const [{ id, digest }] = (await rig.list()).components;
  await rig.disk.put(FILE, fileOf({ notify: 'Ho' }));
  await expect(rig.ask('enable', { id, digest })).rejects.toThrow('changed since they were shown');
  await rig.enableAll();
  expect(await lines(rig)).toEqual([['Workspace', FILE, 'on']]);
  await rig.disk.put(FILE, good);
  expect(await lines(rig)).toEqual([['Workspace', FILE, 'lapsed']]);
  await rig.disk.workspace.remove(rig.disk.uriOf(FILE));
  expect(await lines(rig)).toEqual([['Workspace', FILE, 'It is no longer there.']]);
  await rig.ask('disable', { id });
  expect(await lines(rig)).toEqual([]);
});

test.each([
  ['newer', '{"version": 2}', false],
  ['damaged', '{"version": 1, "enab', true],
])('%s decisions enable nothing, and are not overwritten', async (kind, text, canReset) => {
  const rig = await hooksRig({ [FILE]: good });
  await rig.storage.write('hooks.json', encodeText(text));
  await expect(rig.enableAll()).rejects.toThrow('All hooks are off');
  expect(await rig.list()).toMatchObject({ components: [{ state: 'off' }], decisionsProblem: { kind } });
  await rig.ask('reset');
  expect((await rig.list()).decisionsProblem === undefined).toBe(canReset);
});
