import { describe, expect, it } from 'vitest';
import { ghostTextOf, withFixedSpaces, wordChangesOf } from './layout';
import { summaryOf } from './wording';

const edit = (removed: string[], added: string[]) => ({ line: 4, removed, added });

describe('ghostTextOf', () => {
  const adding = edit(['run(a);'], ['run(a, b);']);

  it('reaches from the cursor to the added text', () => {
    expect(ghostTextOf(adding, { line: 4, character: 5 })).toEqual({ line: 4, start: 5, end: 5, text: ', b' });
    expect(ghostTextOf(adding, { line: 4, character: 4 })).toEqual({ line: 4, start: 4, end: 5, text: 'a, b' });
  });

  it('leaves to the preview what ghost text cannot show', () => {
    expect(ghostTextOf(adding, { line: 4, character: 7 })).toBeUndefined();
    expect(ghostTextOf(adding, { line: 3, character: 0 })).toBeUndefined();
    expect(ghostTextOf(edit(['run(a);'], ['run(b);']), { line: 4, character: 0 })).toBeUndefined();
    expect(ghostTextOf(edit(['a'], ['ab', 'c']), { line: 4, character: 1 })).toBeUndefined();
  });
});

describe('wordChangesOf', () => {
  it('marks whole words, and joins neighbours', () => {
    expect(wordChangesOf(edit(['let größe = größe + 1;', 'a b;'], ['let size = size + 1;', 'c d;']))).toEqual([
      { line: 4, start: 4, end: 9, text: 'size' },
      { line: 4, start: 12, end: 17, text: 'size' },
      { line: 5, start: 0, end: 3, text: 'c d' },
    ]);
  });

  it('gives up on a line that is rewritten throughout, and on added lines', () => {
    expect(wordChangesOf(edit(['a.b.c.d'], ['e.f.g.h']))).toBeUndefined();
    expect(wordChangesOf(edit(['a'], ['b', 'c']))).toBeUndefined();
  });
});

it('draws tabs up to their stops', () => {
  expect(withFixedSpaces('\tab\tc d', 4)).toBe('    ab  c d'.replaceAll(' ', '\u00A0'));
});

it.each([
  [edit(['f(a, a)'], ['f(b, b)']), 'on line 5, replace “a” with “b”'],
  [edit(['f(a)'], ['f(a);']), 'on line 5, add “;”'],
  [edit([], ['x', 'y']), 'add 2 lines below line 4'],
  [{ line: 0, removed: [], added: ['x'] }, 'add 1 line above line 1'],
  [edit(['x', 'y'], []), 'remove lines 5 to 6'],
  [edit(['x', 'y'], ['z']), 'replace lines 5 to 6 with 1 line'],
])('tells a screen reader of %j', (given, summary) => {
  expect(summaryOf(given)).toBe(summary);
});
