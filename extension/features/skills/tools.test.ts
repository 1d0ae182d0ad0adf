import { expect, test } from 'vitest';
import { estimateTokens } from '../../../shared/tokens';
import { bundleOf, skill, skillsOn, skillText } from './testing/rig';

const at = (path: string) => `.agents/skills/pdf/${path}`;

test('a search ranks by name and description, and names what was skipped', async () => {
  const { call } = await skillsOn({
    ...skill('changelog', 'Write the notes for a release.'),
    ...skill('release', 'Publish a version.'),
    ...skill('review', 'Check a pull request.'),
    '.agents/skills/bad/SKILL.md': 'Nothing.',
  });
  expect((await call('search', { query: 'releases' })).content.split('\n')).toEqual([
    'To use a skill, get it with skills_load.',
    'release: Publish a version.',
    'changelog: Write the notes for a release.',
    expect.stringMatching(/^Skipped \S+bad\/SKILL.md: It must start/),
  ]);
  expect((await call('search', { query: '' })).summary).toBe('3 found, 1 skipped');
  expect((await call('search', { query: 'xylophone' })).content).toMatch(
    /^No skill matches\. Go on with a workspace tool/,
  );
  await expect(call('load', { name: 'bad' })).rejects.toThrow('bad/SKILL.md was skipped: It must start');
});

test('many skills are read up to a bound, and the result fits a small model’s cap', async () => {
  const many = Array.from({ length: 503 }, (_, n) => skill(`s${n}`, `Deploy. ${'word '.repeat(150)}`));
  const { list, call } = await skillsOn(Object.assign({}, ...many));
  const { skills, skipped } = await list();
  expect(skills).toHaveLength(500);
  expect(skipped).toEqual([{ path: '.agents/skills', cause: 'Only 500 skills are read.' }]);
  const { content } = await call('search', { query: 'deploy' }, 256);
  expect(content).toContain(': Deploy.');
  expect(estimateTokens(content)).toBeLessThanOrEqual(256);
});

test('loading lists the files without their content, and each is read on demand', async () => {
  const { call } = await skillsOn({
    ...skill('pdf', 'Forms.', 'Fill it in.'),
    [at('references/deep/api.md')]: Buffer.from('\uFEFFThe API.', 'utf16le'),
    [at('assets/logo.png')]: Buffer.from([0x89, 0x50, 0, 0xff]),
    [at('assets/big.txt')]: 'x'.repeat(256 * 1024 + 1),
    [at('scripts/fill.py')]: 'print(1)',
  });
  expect((await call('load', { name: 'pdf' })).content.split('\n').slice(2)).toEqual([
    'Fill it in.',
    '',
    expect.stringContaining('skills_read_resource'),
    '- references/deep/api.md (18 bytes)',
    '- assets/big.txt (262145 bytes)',
    '- assets/logo.png (4 bytes)',
    '- scripts/fill.py (8 bytes)',
  ]);
  const read = async (path: string) => (await call('read_resource', { name: 'pdf', path })).content;
  expect(await read('./references/deep/api.md')).toBe('The API.');
  expect(await read('scripts/fill.py')).toBe('print(1)');
  expect(await read('assets/logo.png')).toBe('assets/logo.png is a binary file of 4 bytes.');
  expect(await read('assets/big.txt')).toContain('over the limit of 256 KiB');
});

test('the list of files is bounded', async () => {
  const files = Array.from({ length: 120 }, (_, n) => [at(`assets/${n}.txt`), '']);
  const { call } = await skillsOn({ ...skill('pdf'), ...Object.fromEntries(files), [at('scripts/a.sh')]: '' });
  const { content } = await call('load', { name: 'pdf' });
  expect(content.match(/^- /gm)).toHaveLength(100);
  expect(content).toMatch(/scripts\/a.sh.*\nOnly 100 are listed\.$/);
});

test.each([true, false])('a resource stays in its skill, where links can be resolved: %s', async (resolvesLinks) => {
  const { disk, call, cautions } = await skillsOn(
    {
      ...skill('pdf'),
      'notes/n.md': 'Private.',
      [at('references/hidden.md')]: '',
      [at('.env')]: 'KEY=1',
      '.outriggerignore': 'hidden.md',
    },
    { resolvesLinks },
  );
  await disk.link(at('references/out.md'), disk.pathOf('notes/n.md'));
  await disk.link(at('assets'), disk.pathOf('notes'));
  const read = (path: string) => call('read_resource', { name: 'pdf', path });
  for (const path of ['../../../notes/n.md', '..\\x', disk.pathOf('notes/n.md'), 'C:/x', '%2e%2e/x'])
    await expect(read(path)).rejects.toThrow('stay within the package');
  for (const path of ['references/out.md', 'assets/n.md'])
    await expect(read(path)).rejects.toThrow('may lead out of the skill');
  await expect(read('references/hidden.md')).rejects.toThrow('has hidden');
  await expect(read('references')).rejects.toThrow('no file references');
  expect((await call('load', { name: 'pdf' })).content).not.toMatch(/hidden|n\.md/);
  await read('.env');
  expect(cautions).toEqual([expect.stringContaining('.env may hold secrets')]);
});

test('where folders cannot be listed, the paths that the skill names stand in', async () => {
  const body = 'See [the API](references/api.md), `scripts/run.sh`, references/../../x and http://a.test/assets/b.png.';
  const { disk, call, addExtension } = await skillsOn({
    ...skill('pdf', 'Forms.', body, '../x.y'),
    '../x.y/pdf/references/api.md': 'The API.',
    '../x.y/pdf/scripts/run.sh': '',
  });
  addExtension('x.y', [{ path: 'pdf/SKILL.md' }]);
  disk.workspace.list = () => Promise.reject(new Error('Not supported.'));
  expect((await call('load', { name: 'pdf' })).content).toMatch(/need them:\n- references\/api.md\n- scripts\/run.sh$/);
  expect((await call('read_resource', { name: 'pdf', path: 'references/api.md' })).content).toBe('The API.');
});

test('a bundle’s skill has only its own files, and the inventory explains what lost', async () => {
  const { call, bundles } = await skillsOn(skill('b'));
  bundles.push(
    bundleOf('kit', {
      'a/SKILL.md': skillText('a'),
      'a/assets/t.txt': 'Mine.',
      'b/SKILL.md': skillText('b'),
      'b/assets/u.txt': '',
    }),
  );
  expect((await call('load', { name: 'a' })).content).toMatch(/need them:\n- assets\/t.txt \(5 bytes\)$/);
  expect((await call('read_resource', { name: 'a', path: 'assets/t.txt' })).content).toBe('Mine.');
  expect(JSON.parse((await call('list_installed', {})).content)).toMatchObject({
    bundles: [{ name: 'kit', pin: bundles[0]!.pin }],
    collisions: [{ name: 'b', location: 'kit: b/SKILL.md' }],
  });
});

test('a skill that is for the user alone is neither found nor loaded', async () => {
  const { call } = await skillsOn(skill('deploy', 'Ship it.\ndisable-model-invocation: true'));
  expect((await call('search', { query: 'deploy' })).summary).toBe('no match');
  await expect(call('load', { name: 'deploy' })).rejects.toThrow('Only the user can activate deploy');
});

test('an extension is started when its skill is loaded, and not when it is listed', async () => {
  const { call, addExtension, activated } = await skillsOn({
    ...skill('own'),
    ...skill('pdf', 'Forms.', '', '../x.y'),
  });
  addExtension('x.y', [{ path: 'pdf' }]);
  await call('list_installed', {});
  await call('load', { name: 'own' });
  expect(activated).toEqual([]);
  await call('load', { name: 'pdf' });
  expect(activated).toEqual(['x.y']);
});
