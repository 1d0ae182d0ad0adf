import fc from 'fast-check';
import { expect, test } from 'vitest';
import { PREVIEW_LINES } from '../../../shared/chats';
import { cutsOf } from '../../providers/testing/cuts';
import { ArgumentScanner, LINE_LENGTH } from './argument-scanner';

function scan(...pieces: string[]) {
  const scanner = new ArgumentScanner();
  const previews = pieces.map((piece) => (scanner.push(piece), scanner.preview));
  return { previews, last: previews.at(-1) };
}

const unit = fc.constantFrom(
  'a',
  ' ',
  '"',
  '\\',
  '/',
  '\t',
  '\b',
  '{',
  '}',
  '[',
  ']',
  ',',
  ':',
  'u',
  'é',
  '😀',
  '\u2028',
);
const line = fc.string({ unit, minLength: 1, maxLength: 6 });
const asAscii = (json: string) =>
  json.replace(/[^ -~\n]/g, (each) => `\\u${each.charCodeAt(0).toString(16).padStart(4, '0')}`);

test('the path and the last lines come out the same for any cut, escapes, spacing and order of keys', () => {
  const cases = fc
    .record({
      path: line,
      lines: fc.array(line, { minLength: 2, maxLength: 30, size: 'max' }),
      ending: fc.constantFrom('\n', '\r\n'),
    })
    .chain(({ path, lines, ending }) => {
      const fields = {
        path,
        newText: lines.join(ending),
        oldText: 'x\ny\n"path":',
        replaceAll: true,
        tags: ['path', 1],
      };
      return fc
        .tuple(fc.shuffledSubarray(Object.entries(fields), { minLength: 5 }), fc.boolean(), fc.constantFrom(0, 2))
        .map(([entries, isAscii, indent]) =>
          (isAscii ? asAscii : String)(JSON.stringify(Object.fromEntries(entries), null, indent)),
        )
        .chain((json) => cutsOf(json).map((pieces) => ({ path, lines, pieces })));
    });
  const property = fc.property(cases, ({ path, lines, pieces }) => {
    const { previews, last } = scan(...pieces);
    expect(last).toEqual({ path, lineCount: lines.length, lines: lines.slice(-PREVIEW_LINES) });
    // On the way, too, it shows only what the text holds: no half escape, and no half character.
    const isTrue = ({ lineCount, lines: shown }) =>
      shown.every((text, at) => text.isWellFormed() && lines[lineCount - shown.length + at].startsWith(text));
    expect(previews.filter((preview) => preview && !isTrue(preview))).toEqual([]);
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});

test('in a call for several files, a text is never shown under another file’s path', () => {
  const { previews } = scan(
    '{"edits":[{"path":"a","content":"1\\n2\\n"},',
    '{"action":"write","path":"b",',
    '"parts":[{"newText":"3\\n4',
    '"}]},{"content":"5\\n6","pa',
    'th":"c"}]}',
  );
  expect(previews.map((preview) => `${preview!.path} ${preview!.lines}`)).toEqual([
    'a 1,2',
    'a 1,2',
    'b 3,4',
    'undefined 5,6',
    'c 5,6',
  ]);
});

test('an endless line is cut, and never within a character', () => {
  const start = 'x'.repeat(LINE_LENGTH - 1);
  expect(scan(`{"content":"${start}${'😀'.repeat(100_000)}`).last).toEqual({ lineCount: 1, lines: [`${start}…`] });
});

test('what is not JSON gives a bounded preview or none, and no error', () => {
  const junk = fc.string({ unit: fc.oneof(unit, fc.constantFrom('\n', '\\n', '\\u', '\ud83d')), size: 'large' });
  const property = fc.property(junk, (text) => {
    expect(scan(text).last?.lines.length ?? 0).toBeLessThanOrEqual(PREVIEW_LINES);
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});
