import { existsSync } from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { startNpmRegistry } from '../../../../e2e/servers/npm-registry';
import { eventually } from '../../../../shared/testing/waiting';
import { editsOn } from '../../../core/edits/testing/edits';
import { diskWorkspace } from '../../../core/workspace/testing/disk-workspace';
import { chatRig, rowsOf } from '../../../testing/chat-rig';
import { packageTools } from './tools.node';

const manifest = (fields = {}) => JSON.stringify({ name: 'app', version: '1.0.0', ...fields });

/** A chat in Auto, with a saved rule that allows every tool. */
async function packagesRig(files: Record<string, string>) {
  const disk = await diskWorkspace(files);
  const permissions = { standingOf: async () => ({ mode: 'auto', rule: 'allow' }), remember: async () => {} };
  const rig = await chatRig({ services: { permissions } });
  const { edits, storage } = editsOn(disk.workspace, rig.storage);
  rig.capabilities.tools = packageTools({ edits, storage, sandboxSetting: () => 'auto' });

  function start(name: string, input = {}) {
    rig.server.reply({ calls: [{ name: `packages_${name}`, arguments: input }] });
    rig.server.reply({ text: 'Done.' });
    return rig.say('Go').then(() => rig.messages().at(-1)!.content as string);
  }

  async function propose(input = {}) {
    const result = start('install', input);
    await eventually(() => expect(rig.chat.status.activity.kind).toBe('approval'));
    const index = await rig.waitingRow();
    const row = (await rowsOf(rig.chat))[index];
    return {
      row,
      card: row.card.data,
      answer: (allowed: boolean) => (void rig.chat.approvals.decide(index, { allowed }), result),
    };
  }
  return { disk, edits, start, propose };
}

async function registryRig(fields = {}) {
  const registry = await startNpmRegistry([
    { name: '@test/left', version: '1.2.0' },
    { name: '@test/left', version: '2.0.0' },
    { name: '@test/right', version: '1.0.0' },
  ]);
  const rig = await packagesRig({ 'package.json': manifest(fields), '.npmrc': registry.npmrc });
  vi.stubEnv('npm_config_registry', registry.origin);
  onTestFinished(() => (registry.close(), void vi.unstubAllEnvs()));
  return { ...rig, registry };
}

test('scripts come with their hooks, and with the manager of the monorepo around them', async () => {
  const scripts = { posttest: 'c', test: 'b', pretest: 'a', prepare: 'x\ny', preview: 'v', odd: 1 };
  const rig = await packagesRig({ 'pnpm-lock.yaml': '', 'web/package.json': manifest({ scripts }) });
  expect((await rig.start('scripts', { cwd: 'web' })).split('\n')).toEqual([
    'Package manager: pnpm (pnpm-lock.yaml).',
    'Scripts in web/package.json, for `pnpm run NAME`:',
    'test: b',
    '  pretest (hook, before): a',
    '  posttest (hook, after): c',
    'prepare (runs on install): "x\\ny"',
    'preview: v',
  ]);
});

test.each([
  [{}, 'There is no package.json'],
  [{ 'package.json': '{ nope' }, 'package.json is not valid JSON'],
  [{ 'package.json': '[]' }, 'package.json does not hold a JSON object'],
  [{ 'package.json': '{}', '.outriggerignore': 'package.json' }, 'The user has hidden package.json'],
])('both tools say what is wrong with %j', async (files, problem) => {
  const rig = await packagesRig(files);
  for (const name of ['scripts', 'install']) expect(await rig.start(name)).toContain(problem);
});

test.each([
  [{}, 'npm install', 'npm install --save-dev a "b@^1"'],
  [{ 'yarn.lock': '', 'package-lock.json': '' }, 'yarn install', 'yarn add --dev a "b@^1"'],
  [{ 'yarn.lock': '', '.yarnrc.yml': '' }, 'yarn install --no-immutable', 'yarn add --dev a "b@^1"'],
  [{ 'bun.lock': '' }, 'bun install', 'bun add --dev a "b@^1"'],
  [
    { 'yarn.lock': '', 'package.json': manifest({ packageManager: 'pnpm@10.0.0' }) },
    'pnpm install --no-frozen-lockfile',
    'pnpm add --save-dev a "b@^1"',
  ],
])('the command for %j', async (files, declared, adding) => {
  const rig = await packagesRig({ 'package.json': manifest(), ...files });
  for (const [input, command] of [
    [{}, declared],
    [{ packages: ['a', 'b@^1', 'a'], dev: true }, adding],
  ]) {
    const { card, answer } = await rig.propose(input);
    expect(card.command).toBe(command);
    await answer(false);
  }
});

test('a flag, or a twenty-first name, is refused before anyone is asked', async () => {
  const rig = await packagesRig({ 'package.json': manifest() });
  expect(await rig.start('install', { packages: ['a', '--global'] })).toContain('"--global" is a flag');
  expect(await rig.start('install', { packages: Array.from({ length: 21 }, (_, n) => `a${n}`) })).toMatch(
    /packages.*20|20.*packages/s,
  );
});

test('real npm installs only after asking, and its changes are recorded without node_modules', async () => {
  const scripts = { test: 'never', postinstall: 'echo ran > installed.txt' };
  const { disk, edits, registry, propose } = await registryRig({ scripts, dependencies: { '@test/right': '1' } });
  const declared = await propose();
  expect(declared.row.caution).toContain('An install downloads code');
  expect(declared.card.rulePrefixes).toBeUndefined();
  expect(declared.card.detail).toMatch(
    /may run:\n {2}postinstall: echo ran > installed.txt\nDependencies .* scripts of their own/,
  );
  expect(registry.requests).toEqual([]);
  expect(await declared.answer(true)).toContain('created "installed.txt", created "package-lock.json".');
  expect(existsSync(disk.pathOf('node_modules/@test/right/package.json'))).toBe(true);

  await (await propose({ packages: ['@test/left@^1'], dev: true })).answer(true);
  expect(JSON.parse(await disk.text('package.json')).devDependencies).toEqual({ '@test/left': '^1.2.0' });
  expect((await edits.journal.list()).at(-1)!.files.map(({ path }) => path)).toEqual([
    'package-lock.json',
    'package.json',
  ]);
  expect(await (await propose({ packages: ['@test/missing'] })).answer(true)).toContain('404');
});

test.each([
  [
    'package.json changed while',
    (disk) => disk.put('package.json', manifest({ scripts: { preinstall: 'touch ran' } })),
  ],
  ['binding.gyp changed while', (disk) => disk.put('binding.gyp', '')],
  ['The package manager changed while', (disk) => disk.put('yarn.lock', '')],
  ['package.json has unsaved changes', (disk) => disk.type('package.json', '{}')],
])('nothing runs once %s', async (problem, meddle) => {
  const { disk, registry, propose } = await registryRig();
  const { answer } = await propose({ packages: ['@test/left'] });
  await meddle(disk);
  expect(await answer(true)).toContain(problem);
  expect(registry.requests).toEqual([]);
});

test.each([
  [{ 'package.json': manifest({ workspaces: ['web'], scripts: { prepare: 'husky' } }) }, 'npm install'],
  [{ 'package.json': manifest({ scripts: { prepare: 'husky' } }), 'pnpm-workspace.yaml': '' }, 'pnpm install'],
])('a monorepo without a lock file yet shows its root’s scripts: %#', async (files, command) => {
  const { card, answer } = await (
    await packagesRig({ ...files, 'web/package.json': manifest() })
  ).propose({ cwd: 'web' });
  expect([card.command, card.detail]).toEqual([
    expect.stringMatching(`^${command}`),
    expect.stringContaining('prepare: husky'),
  ]);
  await answer(false);
});

test('the card names what an install would take from outside the registry, and files that it would run', async () => {
  const dependencies = { a: '>=1 <3 || 4.x', b: 'workspace:*', c: 'catalog:', d: 'user/repo', e: 'npm:other@1', f: '' };
  const fields = {
    dependencies,
    devDependencies: { g: 'file:../g' },
    overrides: { a: { h: 'https://me:token@example.com/h' } },
  };
  const rig = await packagesRig({ 'package.json': manifest(fields), 'binding.gyp': '', '.pnpmfile.cjs': '' });
  const { card, answer } = await rig.propose();
  expect(card.detail.split('\n').slice(1, -1)).toEqual([
    'package.json takes these from elsewhere than their name in the registry:',
    '  d: user/repo',
    '  e: npm:other@1',
    '  g: file:../g',
    '  h: https://example.com/h',
    'These can also run code: binding.gyp.',
  ]);
  await answer(false);
});

test('a tag that Yarn 1 would take for a folder is refused', async () => {
  const rig = await packagesRig({ 'package.json': manifest(), 'yarn.lock': '', 'sub/package.json': manifest() });
  expect(await rig.start('install', { packages: ['a@sub'] })).toContain('from the folder sub');
});
