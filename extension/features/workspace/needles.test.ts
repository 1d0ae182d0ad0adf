import fc from 'fast-check';
import { expect, it } from 'vitest';
import { BEYOND_ASCII, needlesOfRegex } from './needles';
import { literalPattern, needleFinder, regexPattern } from './patterns';

it.each([
  ['function\\s+load\\w*\\(', ['function']],
  ['(TODO|FIXME):', ['TODO', 'FIXME']],
  ['colou?r|grey', ['colo', 'grey']],
  ['a\\.b\\x41{2}', ['a.b']],
  ['用户', [BEYOND_ASCII]],
  ['load|\\d', undefined],
  ['(load)?', undefined],
])('knows what a match of %s must hold', (source, texts) => expect(needlesOfRegex(source, true)?.texts).toEqual(texts));

const joined = (pieces: string[], maxLength: number) =>
  fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength }).map((some) => some.join(''));
const SYNTAX = String.raw`a a b k s K é ſ . \. \b \d \x61 \141 \pL \Qa\E [ab] [^a] []a] [[:alpha:]] ( ) (a|b) (?:ab) (?i) (?-i) (?P<n>s) | * + ? {2} {0,1} { } ^ $`;

it('never rules out a line that matches', async () => {
  const lines = fc.array(joined([...'aabbAksS.1 éÉſ\u212A{}'], 6), { minLength: 30, maxLength: 30 });
  let matches = 0;
  await fc.assert(
    fc.asyncProperty(joined(SYNTAX.split(' '), 5), fc.boolean(), lines, async (source, caseSensitive, some) => {
      const patterns = [
        literalPattern(source, caseSensitive),
        await regexPattern(source, caseSensitive).catch(() => {}),
      ];
      for (const { find, needles } of patterns.filter((pattern) => pattern?.needles)) {
        const matching = some.filter((line) => find(line) !== -1);
        matches += matching.length;
        expect(matching.filter((line) => !needleFinder(needles).test(line))).toEqual([]);
      }
    }),
    { seed: 6, numRuns: 2000 },
  );
  expect(matches).toBeGreaterThan(1000);
});
