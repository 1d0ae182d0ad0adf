import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { textChangeOf } from './line-edit';
import { applied, change } from './testing/changes';

describe('textChangeOf', () => {
  it('touches only what differs, and splits no character', () => {
    const lines = ['top', 'say("😀");'];
    expect(textChangeOf({ line: 1, removed: [lines[1]!], added: ['say("😁");'] }, lines)).toEqual(
      change(1, 5, 1, 7, '😁'),
    );
  });

  it('makes any edit, at the ends of a file too', () => {
    const lines = fc.array(fc.constantFrom('', 'a', 'ab', '😀'), { maxLength: 3 });
    fc.assert(
      fc.property(lines, lines, lines, lines, (above, removed, added, below) => {
        const before = [...above, ...removed, ...below];
        fc.pre(before.length > 0);
        const made = textChangeOf({ line: above.length, removed, added }, before);
        expect(applied(before.join('\n'), made)).toBe([...above, ...added, ...below].join('\n'));
      }),
      { numRuns: 1000 },
    );
  });
});
