import { expect, test } from 'vitest';
import { estimateTokens } from '../../../shared/tokens';
import { diskWorkspace } from '../../core/workspace/testing/disk-workspace';
import { toolContext } from '../../core/workspace/testing/tool-context';
import { findSkills } from './find-skills';
import { parseSkill } from './front-matter';
import { searchSkillsTool } from './search-tool';

const PATHS = ['.agents/skills', '_agents/skills'];
const text = (name: string, description = 'Does it.') =>
  `---\nname: ${name}\ndescription: ${description}\n---\nSteps.\n`;
const skill = (name: string, description?: string, root = PATHS[0]) => ({
  [`${root}/${name}/SKILL.md`]: text(name, description),
});

async function skillsOn(...setup: Parameters<typeof diskWorkspace>) {
  const disk = await diskWorkspace(...setup);
  const find = (paths = PATHS) => findSkills(disk.workspace, paths, new AbortController().signal);
  async function search(query: string, maxResultTokens?: number) {
    const context = { ...toolContext(), maxResultTokens };
    return (await searchSkillsTool(disk.workspace, () => PATHS).prepare({ query }, context)).run(context);
  }
  return { disk, find, search };
}

test('a search ranks by name and description, and gives the path to read', async () => {
  const { search } = await skillsOn({
    ...skill('changelog', 'Write the notes for a release.'),
    ...skill('release', 'Publish a version.'),
    ...skill('review', 'Check a pull request.'),
  });
  expect((await search('releases')).content.split('\n')).toEqual([
    'To use a skill, read its path with workspace_read_file.',
    'release (.agents/skills/release/SKILL.md): Publish a version.',
    'changelog (.agents/skills/changelog/SKILL.md): Write the notes for a release.',
  ]);
  expect((await search('')).summary).toBe('3 found');
  expect(await search('xylophone')).toEqual({
    content: expect.stringMatching(/^No skill matches\. Go on with a workspace tool/),
    summary: 'no match',
  });
});

test('the first path wins, across all workspace folders', async () => {
  const { find } = await skillsOn(
    {
      ...skill('deploy', 'Second path.', 'a/_agents/skills'),
      ...skill('deploy', 'First path.', 'b/.agents/skills'),
      ...skill('lint', 'Only here.', 'a/_agents/skills'),
    },
    { folders: ['a', 'b'] },
  );
  expect((await find()).skills).toEqual([
    { name: 'deploy', description: 'First path.', path: '1:.agents/skills/deploy/SKILL.md' },
    { name: 'lint', description: 'Only here.', path: '0:_agents/skills/lint/SKILL.md' },
  ]);
});

test('files load as people write them', async () => {
  const clean = text('x', 'Use when: it is late.');
  const variants = {
    'crlf/SKILL.md': `\uFEFF\n\n${clean.replace('x', 'crlf').replaceAll('\n', '\r\n')}`,
    'wide/SKILL.md': Buffer.from(`\uFEFF${clean.replace('x', 'wide')}`, 'utf16le'),
    'lower/skill.md': clean.replace('x', 'lower'),
    '2024/SKILL.md': text('2024', '>\n  Use when:\n  it is late.\nmetadata:\n  a: b'),
  };
  const { find } = await skillsOn(
    Object.fromEntries(Object.entries(variants).map(([path, content]) => [`${PATHS[0]}/${path}`, content])),
  );
  const { skills, skipped } = await find();
  expect(skipped).toEqual([]);
  expect(skills.map(({ description }) => description)).toEqual(Array(4).fill('Use when: it is late.'));
});

test.each([
  ['# No front matter', 'must start with front matter'],
  [`---\nname: a\nnotes: ${'x'.repeat(9000)}\n---\n`, 'at most 8,000 characters'],
  ['---\n---\n', 'must hold a name and a description'],
  ['---\nname: a\nname: a\n---\n', 'not valid YAML'],
  [`---\nname: ${'['.repeat(7000)}\n---\n`, 'not valid YAML'],
  [text('Upper'), 'lower-case'],
  [text('a--b'), 'single hyphens'],
  [text('a'.repeat(65)), '1 to 64'],
  [text('b'), 'that of its folder'],
  [text('a', '""'), 'Its description'],
  [text('a', '[one, two]'), 'Its description'],
  [text('a', 'x'.repeat(1025)), 'Its description'],
])('bad front matter %# is refused with its cause', (content, cause) => {
  expect(() => parseSkill(content, 'a')).toThrow(cause);
});

test('what is skipped is named with its cause, and hides no other skill', async () => {
  const { search } = await skillsOn({
    '.agents/skills/bad/SKILL.md': 'Nothing.',
    '.agents/skills/huge/SKILL.md': text('huge') + 'x'.repeat(1024 * 1024),
    '.agents/skills/other/README.md': 'Not a skill.',
    ...skill('good'),
  });
  const { content, summary } = await search('good');
  expect(content).toMatch(
    /\ngood \(.*\nSkipped \S+bad\/SKILL.md: It must start.*\nSkipped \S+huge\/SKILL.md: .* 1 MiB\.$/,
  );
  expect(summary).toBe('1 found, 2 skipped');
});

test('nothing is read that is hidden, secret or outside the workspace', async () => {
  const { disk, find } = await skillsOn({
    ...skill('hidden'),
    ...skill('outside', 'Outside.', '../elsewhere'),
    ...skill('linked', 'Linked.', 'shared'),
    '.outriggerignore': '.agents/skills/hidden/',
    '.env': text('secret'),
    '.agents/skills/secret/README.md': '',
  });
  await disk.link('.agents/skills/outside', disk.pathOf('../elsewhere/outside'));
  await disk.link('.agents/skills/linked', disk.pathOf('shared/linked'));
  await disk.link('.agents/skills/secret/SKILL.md', disk.pathOf('.env'));
  const { skills, skipped } = await find([...PATHS, '../elsewhere']);
  expect(skills).toEqual([{ name: 'linked', description: 'Linked.', path: '.agents/skills/linked/SKILL.md' }]);
  expect(skipped).toEqual([
    { path: '.agents/skills/outside/SKILL.md', cause: expect.stringContaining('outside the workspace') },
    { path: '.agents/skills/secret/SKILL.md', cause: 'It may hold secrets.' },
    { path: '../elsewhere', cause: expect.stringContaining('outside the workspace') },
  ]);
});

test('many skills are read up to a bound, and the result fits a small model’s cap', async () => {
  const many = Array.from({ length: 503 }, (_, n) => skill(`s${n}`, `Deploy. ${'word '.repeat(150)}`));
  const { find, search } = await skillsOn(Object.assign({}, ...many));
  const { skills, skipped } = await find();
  expect(skills).toHaveLength(500);
  expect(skipped).toEqual([{ path: PATHS[0], cause: 'Only 500 skills are read.' }]);
  const { content } = await search('deploy', 256);
  expect(content).toContain('/SKILL.md): Deploy.');
  expect(estimateTokens(content)).toBeLessThanOrEqual(256);
});
