import { expect, test } from 'vitest';
import { parseSkill, readFrontMatter } from './front-matter';
import { skillText } from './testing/rig';

const withFields = (fields: string) => `---\nname: a\n${fields}\nallowed-tools: Read Grep\n---\nSteps.\n`;

test.each([
  'description: Use for: tests',
  'description:\n  Use for: tests',
  'description: "Use for: tests"\nargument-hint: [a] [b]',
  'description: >-\n  Use for:\n  tests',
  'description: >-\n  Use for:\n  tests\nargument-hint: [a] [b]',
  'description: Use for:\n  tests\n# A comment\nwhen: `x`: y',
  'description:\u00A0Use for: tests',
  'description: Use for: tests\nmetadata: &a\n  self: *a',
])('%j loads, and keeps its declared tools', (fields) => {
  expect(parseSkill(withFields(fields), 'a')).toMatchObject({
    description: 'Use for: tests',
    allowedTools: 'Read Grep',
    body: 'Steps.\n',
  });
});

test.each([
  ['[Beta]', '[Beta]'],
  ['Fix issue #12 and more', 'Fix issue #12 and more'],
  ['Fix it # A remark', 'Fix it'],
  ['"Fix #12" #remark', 'Fix #12'],
])('the description %s reads as it was meant', (written, meant) => {
  expect(parseSkill(skillText('a', written)).description).toBe(meant);
});

test('declarations are kept in whatever shape they come', () => {
  const fields =
    'license: MIT\ncompatibility: Needs git\nallowed-tools:\n  - Read\n  - Bash(git:*)\nmetadata:\n  v: 1.0\n  deep: { a: b }';
  expect(parseSkill(`---\nname: a\ndescription: x\n${fields}\ndisable-model-invocation: true\n---\n`)).toEqual({
    name: 'a',
    description: 'x',
    license: 'MIT',
    compatibility: 'Needs git',
    allowedTools: 'Read Bash(git:*)',
    metadata: { v: '1.0', deep: '{"a":"b"}' },
    isManual: true,
    body: '',
  });
});

test('the body is the rest as it was written', () => {
  expect(readFrontMatter('\r\n---\r\na: b\r\n--- \r\n\r\n---\r\nText')).toEqual({
    fields: { a: 'b' },
    body: '\r\n---\r\nText',
  });
  expect(readFrontMatter('Text\n---\n')).toEqual({ fields: {}, body: 'Text\n---\n' });
});

test.each([
  ['# No front matter', 'must start with front matter'],
  [`---\nname: a\nnotes: ${'x'.repeat(9000)}\n---\n`, 'at most 8,000 characters'],
  ['---\n---\n', 'must hold a name and a description'],
  ['---\nname: a\nname: a\n---\n', 'has "name" twice'],
  [`---\nname: ${'['.repeat(7000)}\n---\n`, 'nested too deeply'],
  [`---\nname:\n${'- '.repeat(3000)}\n---\n`, 'nested too deeply'],
  [skillText('Upper'), 'lower-case'],
  [skillText('a--b'), 'single hyphens'],
  [skillText('a'.repeat(65)), '1 to 64'],
  [skillText('b'), 'that of its folder'],
  [skillText('a', '""'), 'Its description'],
  [skillText('a', 'x'.repeat(1025)), 'Its description'],
])('bad front matter %# is refused with its cause', (content, cause) => {
  expect(() => parseSkill(content, 'a')).toThrow(cause);
});
