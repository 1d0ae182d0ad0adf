import fc from 'fast-check';
import ignore from 'ignore';
import { expect, it } from 'vitest';
import { addRules, isIgnored } from './ignore-rules';

const joined = (pieces: string[], maxLength: number) =>
  fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength }).map((some) => some.join(''));
const line = joined(
  ['a', 'b', 'ab', '.', '/', '/', '*', '**', '?', '[ab]', '[!a]', '[', ']', '!', '\\', ' ', '#', 'é'],
  5,
);
const name = joined(['a', 'b', 'ab', '.a', ' ', '#', '!', '[', ']', 'é'], 2);

it('gives what the patterns give without any short cut', () => {
  const cases = fc.tuple(
    fc.array(line, { maxLength: 3 }),
    fc.array(name, { minLength: 1, maxLength: 3 }),
    fc.boolean(),
  );
  fc.assert(
    fc.property(cases, ([lines, segments, isFolder]) => {
      const plain = ignore({ ignoreCase: false, allowRelativePaths: true }).add(lines.join('\n'));
      fc.pre(segments.length === 1 || !plain.ignores(`${segments.slice(0, -1).join('/')}/`));
      const expected = plain.ignores(segments.join('/') + (isFolder ? '/' : ''));
      expect(isIgnored(addRules([], 0, lines.join('\n')), segments, isFolder)).toBe(expected);
    }),
    { seed: 6, numRuns: 10_000 },
  );
});
