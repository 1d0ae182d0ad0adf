import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { EditHistory } from './history';
import { applied, change } from './testing/changes';

function following(text: string): EditHistory<string> {
  const history = new EditHistory<string>();
  history.follow('a', text);
  return history;
}

describe('EditHistory', () => {
  it('makes one edit of the keystrokes on a line and the lines typed after it', () => {
    const history = following('one\r\ntwo\r\nthree');
    history.record([change(1, 3, 1, 3, '!')]);
    history.record([change(1, 4, 1, 4, '\r\n')]);
    history.record([change(2, 0, 2, 0, 'new')]);
    expect(history.recent()).toEqual([{ source: 'a', line: 1, removed: ['two'], added: ['two!', 'new'] }]);
  });

  it('keeps one edit for each of several cursors', () => {
    const history = following('a\nb\nc');
    history.record([change(2, 1, 2, 1, 'x'), change(0, 1, 0, 1, 'x')]);
    history.record([change(2, 2, 2, 2, 'y'), change(0, 2, 0, 2, 'y')]);
    expect(history.recent().map(({ added }) => added)).toEqual([['cxy'], ['axy']]);
  });

  it('drops what was typed and taken back', () => {
    const history = following('key = ');
    history.record([change(0, 6, 0, 6, 'hunter2')]);
    history.record([change(0, 6, 0, 13, '')]);
    expect(history.recent()).toEqual([]);
  });

  it('keeps the last five, each at its present line', () => {
    const history = following('\n'.repeat(9));
    for (let line = 2; line < 9; line++) history.record([change(line, 0, line, 0, `${line}`)]);
    history.record([change(0, 0, 0, 0, 'top\n')]);
    expect(history.recent().map(({ line, added }) => `${line}:${added[0]}`)).toEqual([
      '6:5',
      '7:6',
      '8:7',
      '9:8',
      '0:top',
    ]);
  });

  it('follows a paste of 200,000 lines without keeping it', () => {
    const history = following('end');
    history.record([change(0, 0, 0, 0, 'line\n'.repeat(200_000))]);
    expect(history.recent()).toEqual([]);
    expect(history.lines).toHaveLength(200_001);
  });

  it('keeps other files’ edits until they are closed', () => {
    const history = following('x');
    history.record([change(0, 1, 0, 1, '1')]);
    history.follow('b', 'x');
    history.record([change(0, 1, 0, 1, '2')]);
    expect(history.recent().map(({ source }) => source)).toEqual(['a', 'b']);
    history.forget('a');
    expect(history.recent().map(({ source }) => source)).toEqual(['b']);
  });

  it('stays true to the document under any changes', () => {
    const text = fc.string({ unit: fc.constantFrom('a', 'b', '\n') });
    fc.assert(
      fc.property(text, fc.array(fc.tuple(fc.nat(), fc.nat(3), text)), (start, steps) => {
        const history = following(start);
        let now = start;
        for (const [at, length, written] of steps) {
          const from = at % (now.length + 1);
          const [a, b] = [from, from + length].map((offset) => now.slice(0, offset).split('\n'));
          const step = change(a!.length - 1, a!.at(-1)!.length, b!.length - 1, b!.at(-1)!.length, written);
          history.record([step]);
          now = applied(now, step);
        }
        expect(history.lines).toEqual(now.split('\n'));
        for (const { line, added } of history.recent()) {
          expect(history.lines.slice(line, line + added.length)).toEqual(added);
        }
      }),
    );
  });
});
