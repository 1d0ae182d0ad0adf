import { expect, it } from 'vitest';
import { toolsOn } from './testing/tools';

it.each([
  ['spaces for tabs', '\tone\n\ttwo\n', '    one\n    two', '    one\n        2', '\tone\n\t\t2\n'],
  ['two spaces for a tab', 'a\n\tb\n\t\tc\n', '  b\n    c\n', '  b\n    C\n      d\n', 'a\n\tb\n\t\tC\n\t\t\td\n'],
  ['tabs for spaces', 'a\n  b\n', '\tb', '\tb\n\t\tc', 'a\n  b\n    c\n'],
  [
    'too little indentation',
    '    if a:\n        b\n',
    'if a:\n    b',
    'if c:\n    b\nd',
    '    if c:\n        b\n    d\n',
  ],
  ['too much indentation', 'a\n  b\n', '  a\n    b', '  a\n    c', 'a\n  c\n'],
  [
    'a start at the first word',
    '\tif {\n\t\tb\n\t}\n',
    'if {\n        b\n    }',
    'do {\n        c\n    }',
    '\tdo {\n\t\tc\n\t}\n',
  ],
  ['missing trailing blanks', 'a  \r\n \r\nb\t\r\nc', 'a\n\nb\n', 'a\n\nB\n', 'a  \r\n \r\nB\r\nc'],
  [
    'a comment aligned after tabs',
    '\ta\n',
    '    a',
    '    /**\n     * b\n     */\n    a',
    '\t/**\n\t * b\n\t */\n\ta\n',
  ],
  ['a last line without an ending', 'a\n\tb', '    b\n', '    c\n', 'a\n\tc'],
  ['a removal', 'a\n\tb\nc\n', '    b\n', '', 'a\nc\n'],
])('applies a unique match despite %s, in the file’s own style', async (_, before, oldText, newText, after) => {
  const { call, disk } = await toolsOn({ f: before });
  expect(await call('replace_text', { path: 'f', oldText, newText })).toContain('indented to fit');
  expect(await disk.text('f')).toBe(after);
});

it.each([
  ['is in two places', '\ta\nb\n\t\ta\n', '    a', '    c'],
  ['is nested differently', 'if a:\n    b\nc\n', 'if a:\n    b\n    c', 'x'],
  ['would lose a level', 'a\n    b\n', 'a\nb', 'a\nc'],
  ['would need less than no indentation', 'a\nb\n', '    a\n    b', 'c'],
  ['differs inside a line', '\ta = 1\n\tb\n', '\ta  = 1\n\tb', 'c'],
])('shows the closest lines for a text that %s', async (_, before, oldText, newText) => {
  const { call, disk } = await toolsOn({ f: before });
  await expect(call('replace_text', { path: 'f', oldText, newText })).rejects.toThrow('The closest lines are:\n1|');
  expect(await disk.text('f')).toBe(before);
});

it.each([
  ['a recipe’s tab', 'A = a \\\n    b\nall: \n', 'all:\n', 'all:\n\tcc\n', 'A = a \\\n    b\nall: \n\tcc\n'],
  [
    'the spaces in a string',
    '\ty = ` \n\t`\n',
    '\ty = `\n',
    '\ty = `\na:\n    b: 1\n',
    '\ty = ` \na:\n    b: 1\n\t`\n',
  ],
])('keeps %s where only trailing blanks differed', async (_, before, oldText, newText, after) => {
  const { call, disk } = await toolsOn({ f: before });
  await call('replace_text', { path: 'f', oldText, newText });
  expect(await disk.text('f')).toBe(after);
});

it.each([
  ['deeper', 'if a:\n    b\n    c\n', '    b\n    c', '        b\n        c'],
  ['shallower', 'if a:\n        b\n        c\n', '        b\n        c', '    b\n    c'],
])('does not indent %s again when an edit is repeated', async (_, before, oldText, newText) => {
  const { call, disk } = await toolsOn({ f: before });
  await call('replace_text', { path: 'f', oldText, newText });
  const once = await disk.text('f');
  await expect(call('replace_text', { path: 'f', oldText, newText })).rejects.toThrow('The closest lines are');
  expect(await disk.text('f')).toBe(once);
});
