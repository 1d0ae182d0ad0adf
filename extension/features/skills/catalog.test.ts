import { createHash } from 'node:crypto';
import { rm } from 'node:fs/promises';
import { expect, test, vi } from 'vitest';
import { bundleOf, skill, skillsOn, skillText } from './testing/rig';

const namesOf = ({ skills }) => skills.map(({ name }) => name);

test('the first path wins, across all workspace folders', async () => {
  const { list } = await skillsOn(
    { ...skill('deploy', 'Second.', '', 'a/_agents/skills'), ...skill('deploy', 'First.', '', 'b/.agents/skills') },
    { folders: ['a', 'b'] },
  );
  const digest = createHash('sha256')
    .update(skillText('deploy', 'First.', ''))
    .digest('hex');
  const location = '1:.agents/skills/deploy/SKILL.md';
  expect(await list()).toMatchObject({
    skills: [{ name: 'deploy', description: 'First.', origin: 'workspace', location, digest }],
    collisions: [
      {
        location: '0:_agents/skills/deploy/SKILL.md',
        reason: expect.stringContaining(`${location} is used, because it comes first`),
      },
    ],
  });
});

test('the workspace outranks a bundle, which outranks an extension, and each loser is explained', async () => {
  const { list, bundles, addExtension } = await skillsOn({
    ...skill('a'),
    ...skill('b', 'Extension.', '', '../x.y/skills'),
    '../x.y/skills/c/skill.md': skillText('c'),
  });
  bundles.push(
    bundleOf('kit', {
      'skills/a/SKILL.md': skillText('a'),
      'skills/b/SKILL.md': skillText('b'),
      'commands/go.md': 'Go.',
    }),
  );
  bundles.push(bundleOf('later', { 'commands/go.md': 'Stay.' }));
  addExtension('x.y', [{ path: './skills/b/SKILL.md' }, { path: 'skills/c' }]);
  const { skills, prompts, collisions } = await list();
  expect(skills.map(({ location }) => location)).toEqual([
    '.agents/skills/a/SKILL.md',
    'kit: skills/b/SKILL.md',
    'x.y: skills/c',
  ]);
  expect(prompts).toMatchObject([{ location: 'kit: commands/go.md' }]);
  expect(collisions.map(({ location, reason }) => `${location} | ${reason}`)).toEqual([
    'kit: skills/a/SKILL.md | .agents/skills/a/SKILL.md is used, because the workspace outranks a bundle.',
    'x.y: skills/b/SKILL.md | kit: skills/b/SKILL.md is used, because a bundle outranks an extension.',
    'later: commands/go.md | kit: commands/go.md is used, because its bundle was installed first, or lists it first.',
  ]);
});

test.each([true, false])('files load as people write them, where links can be resolved: %s', async (resolvesLinks) => {
  const clean = (name: string) => skillText(name, 'Use when: it is late.');
  const { disk, list } = await skillsOn(
    {
      '.agents/skills/crlf/SKILL.md': `\uFEFF\n\n${clean('crlf').replaceAll('\n', '\r\n')}`,
      '.agents/skills/cr/SKILL.md': clean('cr').replaceAll('\n', '\r'),
      '.agents/skills/wide/SKILL.md': Buffer.from(`\uFEFF${clean('wide')}`, 'utf16le'),
      '.agents/skills/lower/skill.md': clean('lower'),
      '.agents/skills/2024/Skill.md': clean('2024'),
      'shared/one/SKILL.md': clean('near'),
      '../dotfiles/far/SKILL.md': clean('far'),
      '../all/rooted/SKILL.md': clean('rooted'),
      '_agents/README.md': '',
    },
    { resolvesLinks },
  );
  await disk.link('.agents/skills/near', disk.pathOf('shared/one'));
  await disk.link('.agents/skills/far', disk.pathOf('../dotfiles/far'));
  await disk.link('_agents/skills', disk.pathOf('../all'));
  const { skills, skipped } = await list();
  expect(skipped).toEqual([]);
  expect(skills.map(({ description }) => description)).toEqual(Array(8).fill('Use when: it is late.'));
});

test('what is skipped is named with its cause, and hides no other skill', async () => {
  const { disk, list, paths, addExtension } = await skillsOn({
    '.agents/skills/bad/SKILL.md': 'Nothing.',
    '.agents/skills/huge/SKILL.md': skillText('huge') + 'x'.repeat(1024 * 1024),
    '.agents/skills/other/README.md': 'Not a skill.',
    '.agents/skills/skill.md': skillText('loose'),
    '_agents/README.md': '',
    ...skill('good'),
    ...skill('fine', 'Fine.', '', '../x.y'),
  });
  await disk.link('.agents/skills/gone', disk.pathOf('nowhere'));
  await disk.link('_agents/skills', disk.pathOf('nowhere'));
  paths.push('../elsewhere');
  addExtension('x.y', [{ path: '../project/.agents/skills/good' }, {}, { path: 'none/SKILL.md' }, { path: 'fine' }]);
  const listing = await list();
  expect(namesOf(listing)).toEqual(['good', 'fine']);
  expect(listing.skipped.map(({ path, cause }) => `${path} | ${cause}`)).toEqual([
    expect.stringMatching(/bad\/SKILL.md \| It must start/),
    '.agents/skills/gone | It is a link whose target is missing.',
    expect.stringMatching(/huge\/SKILL.md \| .* 1 MiB/),
    expect.stringMatching(/^.agents\/skills\/other \| It holds no SKILL.md/),
    expect.stringMatching(/^.agents\/skills\/skill.md \| It needs a folder/),
    '_agents/skills | It is a link whose target is missing.',
    expect.stringMatching(/^..\/elsewhere \| .*outside the workspace/),
    expect.stringMatching(/^x.y: ..\/project.* \| .*stay within the package/),
    expect.stringContaining('Its path must be a text.'),
    'x.y: none/SKILL.md | The skill has no file SKILL.md.',
  ]);
});

test('nothing is read that is hidden or secret, or in an untrusted workspace', async () => {
  const { disk, list } = await skillsOn({
    ...skill('hidden'),
    ...skill('shown'),
    ...skill('linked', 'Linked.', '', 'private'),
    '.outriggerignore': '.agents/skills/hidden/\nprivate/',
    '.env': skillText('secret'),
    '../outside.md': skillText('outside'),
    '.agents/skills/secret/README.md': '',
    '.agents/skills/outside/README.md': '',
  });
  await disk.link('.agents/skills/linked', disk.pathOf('private/linked'));
  await disk.link('.agents/skills/secret/SKILL.md', disk.pathOf('.env'));
  await disk.link('.agents/skills/outside/SKILL.md', disk.pathOf('../outside.md'));
  expect(await list()).toMatchObject({
    skills: [{ name: 'shown' }],
    skipped: [
      { path: '.agents/skills/outside/SKILL.md', cause: expect.stringContaining('outside the workspace') },
      { path: '.agents/skills/secret/SKILL.md', cause: 'It may hold secrets.' },
    ],
  });
  disk.workspace.isTrusted = () => false;
  expect(await list()).toMatchObject({ skills: [], skipped: [{ cause: expect.stringContaining('trust') }] });
});

test('a host that cannot follow a link does not risk reading what is hidden', async () => {
  const files = { ...skill('plain'), ...skill('linked', 'Linked.', '', 'private'), '.outriggerignore': 'private/' };
  const { disk, list } = await skillsOn(files, { resolvesLinks: false });
  await disk.link('.agents/skills/linked', disk.pathOf('private/linked'));
  expect(await list()).toMatchObject({
    skills: [{ name: 'plain' }],
    skipped: [{ cause: expect.stringContaining('cannot tell') }],
  });
});

test('a skill that could not be read once is tried again, and a weaker one never stands in', async () => {
  const { disk, catalog, bundles } = await skillsOn(skill('a'));
  bundles.push(bundleOf('kit', { 'SKILL.md': skillText('a') }));
  vi.spyOn(disk.workspace, 'read').mockRejectedValueOnce(new Error('EBUSY'));
  await catalog.checked();
  expect((await catalog.named('a', { origin: 'workspace' })).info.origin).toBe('workspace');
  await disk.put('.agents/skills/a/SKILL.md', 'Broken.');
  await expect(catalog.named('a', { origin: 'workspace' })).rejects.toThrow(
    /kit: SKILL.md is another one.* It must start/,
  );
});

test('a check notices what no watcher reported, and reads nothing while all is unchanged', async () => {
  const { disk, catalog, bundles } = await skillsOn({ ...skill('a'), ...skill('b') });
  await catalog.checked();
  const read = vi.spyOn(disk.workspace, 'read');
  await catalog.checked();
  expect(read).not.toHaveBeenCalled();

  await rm(disk.pathOf('.agents/skills/a'), { recursive: true });
  await disk.put('.agents/skills/b/SKILL.md', skillText('b', 'A longer description.'));
  expect(namesOf((await catalog.known()).listing)).toEqual(['a', 'b']);
  expect((await catalog.checked()).listing.skills).toMatchObject([{ description: 'A longer description.' }]);
  bundles.push(bundleOf('kit', { 'SKILL.md': skillText('c') }));
  expect(namesOf((await catalog.checked()).listing)).toEqual(['b', 'c']);
});

test('a check notices that a skill was hidden meanwhile', async () => {
  const { disk, catalog } = await skillsOn(skill('a'));
  await catalog.checked();
  await disk.put('.outriggerignore', '.agents/skills/a/');
  expect((await catalog.checked()).listing.skills).toEqual([]);
});
