import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parse, stringify } from 'yaml';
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

const MARKS = [...'\n\n  :#-"\'[]{}|>&*!%@`\\,?\t\u2028aé😀', '---', ': ', ' #', 'name', 'description', 'metadata'];
const awkward = fc.string({ unit: fc.constantFrom(...MARKS), maxLength: 16, size: 'max' });

test('sound YAML reads as a YAML library reads it, in any style and with any line ending', () => {
  const styles = fc.record({
    defaultStringType: fc.constantFrom('PLAIN', 'QUOTE_SINGLE', 'QUOTE_DOUBLE', 'BLOCK_LITERAL', 'BLOCK_FOLDED'),
    lineWidth: fc.constantFrom(0, 20),
  });
  const endings = fc.constantFrom('\n', '\r\n', '\r');
  const property = fc.property(awkward, awkward, awkward, styles, endings, (one, other, body, style, ending) => {
    const fields = { name: 'a', description: `A${one}z`, metadata: { note: `A${other}z` } };
    const yaml = stringify(fields, { ...style, defaultKeyType: 'PLAIN' });
    const text = `${`---\n${yaml}---\n`.replaceAll('\n', ending)}.${body}`;
    expect(readFrontMatter(text)).toEqual({ fields: parse(yaml), body: `.${body}` });
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test('any front matter gives a skill with its body whole, or is refused with its cause', () => {
  const key = fc.constantFrom('description', 'description', 'license', 'metadata', 'allowed-tools', '__proto__', ' ');
  const property = fc.property(fc.array(fc.tuple(key, awkward), { maxLength: 3 }), (fields) => {
    const text = `---\nname: a\n${fields.map((field) => field.join(': ')).join('\n')}\n---\nSteps.\n`;
    let outcome: string;
    try {
      const { name, description, body } = parseSkill(text, 'a');
      outcome = `${name} ${typeof description} ${text.endsWith(body) && body.endsWith('Steps.\n')}`;
    } catch (error) {
      outcome = String(error);
    }
    expect(outcome).toMatch(/^(a string true|Error: Its? [^]*\.)$/);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
