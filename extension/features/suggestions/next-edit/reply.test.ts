import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { readReply } from './reply';
import { replacing } from './testing/changes';

const lines = ['log(a);', 'if (a) {  ', '  run(a);', '  stop(b);', '}', 'log(a);'];
const read = (text: string, isCut = false) => readReply({ text, isCut }, { first: 100, lines, cursorLine: 103 });
const rename = replacing('  run(a);', '  run(b);');
const renamed = { line: 102, removed: ['  run(a);'], added: ['  run(b);'] };

describe('readReply', () => {
  it.each([
    ['the form', rename],
    ['a fence and talk', `Sure:\n\`\`\`xml\n${rename}\n\`\`\`\nDone.`],
    ['thinking', `<think>${replacing('}', 'no')}\n</think>\n${rename}`],
    ['Windows line ends', rename.replaceAll('\n', '\r\n')],
    ['a second edit', `${rename}\n${replacing('}', '};')}`],
    ['unchanged lines around it', replacing('if (a) {\n  run(a);\n  stop(b);', 'if (a) {\n  run(b);\n  stop(b);')],
    ['no indentation', replacing('run(a);', 'run(b);')],
    ['part of a line', '<old_lines>run(a</old_lines><new_lines>run(b</new_lines>'],
  ])('finds the smallest edit in a reply with %s', (_, text) => {
    expect(read(text)).toEqual({ edit: renamed });
  });

  it('takes the nearest of equal lines', () => {
    expect(read(replacing('log(a);', 'log(b);'))).toMatchObject({ edit: { line: 105 } });
  });

  it.each([
    ['  run(a);', '  run(a);\n  wait();'],
    ['run(a);', 'run(a);\nwait();'],
    ['run(a);', 'run(a);\n  wait();'],
  ])('adds a line at the file’s indentation: %j to %j', (quoted, written) => {
    expect(read(replacing(quoted, written))).toEqual({ edit: { line: 103, removed: [], added: ['  wait();'] } });
  });

  it.each(['  run(a);', 'run(a);'])('removes the whole line for %j', (quoted) => {
    expect(read(replacing(quoted, ''))).toEqual({ edit: { ...renamed, added: [] } });
  });

  it.each([
    ['NONE', 'The model proposed no edit.'],
    ['', 'The model proposed no edit.'],
    [replacing('if (a) {', 'if (a) {'), 'The reply left the text unchanged.'],
    [replacing('gone();', 'x'), 'The lines that the model quoted name no place near the cursor.'],
    [replacing('(a)', '(b)'), 'The lines that the model quoted name no place near the cursor.'],
    [replacing('', 'x'), 'The lines that the model quoted name no place near the cursor.'],
    [replacing('}', `${'x\n'.repeat(21)}}`), 'The edit spans more than 20 lines.'],
    ['You could call run(b).', 'The reply was not in the form that was asked for. Try a stronger model.'],
  ])('shows nothing for %j', (text, reason) => {
    expect(read(text)).toEqual({ reason });
  });

  it('shows nothing for a reply that was cut anywhere', () => {
    for (let length = 0; length < rename.length; length++) {
      expect(read(rename.slice(0, length), true)).toEqual({ reason: 'The reply was cut off.' });
      expect(read(rename.slice(0, length))).toHaveProperty('reason');
    }
  });

  it('removes only lines that are where it says, whatever the reply holds', () => {
    const code = fc.string({ unit: fc.constantFrom(...'ab  \n\n\t😀'), maxLength: 6 });
    const noise = fc.constantFrom('', '\n', '\r\n', '<think>', '</think>', '<old_lines>', '\n</new_lines>');
    const property = fc.property(code, code, code, code, noise, noise, (above, quoted, below, written, start, end) => {
      const file = (above + quoted + below).split('\n');
      const text = start + replacing(quoted, written) + end;
      const { edit } = readReply({ text, isCut: false }, { first: 100, lines: file, cursorLine: 100 });
      fc.pre(edit !== undefined);
      expect(edit.line).toBeGreaterThanOrEqual(100);
      expect(edit.line).toBeLessThanOrEqual(100 + file.length);
      expect(file.slice(edit.line - 100).slice(0, edit.removed.length)).toEqual(edit.removed);
      expect(edit.added).not.toEqual(edit.removed);
      expect(edit.added.join('')).not.toMatch(/[\r\n]|_lines>/);
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });

  it('makes the edit that was written, where the quoted lines occur once', () => {
    const line = fc.constantFrom('a', '  a', 'b();', '', '}', '😀', '$&');
    const some = fc.array(line, { maxLength: 4 });
    const property = fc.property(some, some, some, some, (above, rest, below, added) => {
      const [quoted, written] = [
        ['  old', ...rest],
        [...added, 'new'],
      ];
      const file = [...above, ...quoted, ...below];
      const text = replacing(quoted.join('\n'), written.join('\n'));
      const { edit } = readReply({ text, isCut: false }, { first: 0, lines: file, cursorLine: 0 });
      expect(file.toSpliced(edit.line, edit.removed.length, ...edit.added)).toEqual([...above, ...written, ...below]);
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });
});
