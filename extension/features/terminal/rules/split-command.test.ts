import fc from 'fast-check';
import { expect, test } from 'vitest';
import { partsOf } from './split-command';

const grammars = [
  {
    syntax: 'posix',
    joints: ['&&', '||', ';', '|', '\n'],
    characters: [...'a é;&|<>$`"\'\\*#()\n'],
    quoted: (word: string) => `'${word.replaceAll("'", `'"'"'`)}'`,
    unsafe: ['$a', '$(a)', '`a`', '"$a"', '>a', '<a', '<(a)', '& ', '*', '?', '{a,b}', '\\', '(a)'],
  },
  {
    syntax: 'cmd',
    joints: ['&&', '||', '&', '|'],
    characters: [..."a é;$'*#"],
    quoted: (word: string) => `"${word}"`,
    unsafe: ['%a%', '"%a%"', '!a!', '^', '>a', '<a', '(a)', '\n', '"&"'],
  },
] as const;

function commandsOf({ joints, characters, quoted }: (typeof grammars)[number]) {
  const words = fc.array(fc.string({ unit: fc.constantFrom(...characters), maxLength: 4 }), { maxLength: 3 });
  const part = fc.record({ joint: fc.constantFrom(...joints), gap: fc.constantFrom('', ' ', '\t'), words });
  return fc.array(part, { minLength: 1, maxLength: 4 }).map((parts) => ({
    pieces: parts.flatMap(({ joint, gap, words: given }, index) => [
      `${index > 0 ? gap + joint + gap : ''}run`,
      ...given.map((word) => ` ${quoted(word)}`),
    ]),
    parts: parts.map(({ joint, words: given }, index) => ({
      words: ['run', ...given],
      isPiped: index > 0 && joint === '|',
    })),
  }));
}

test.each(grammars)('$syntax: every program and word comes back, whatever the quotes hold', (grammar) => {
  const property = fc.property(commandsOf(grammar), ({ pieces, parts }) => {
    expect(partsOf(pieces.join(''), grammar.syntax)).toEqual(parts);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test.each(grammars)(
  '$syntax: one expansion or redirection, after any word, leaves the line not understood',
  (grammar) => {
    const unsafe = fc.tuple(fc.constantFrom('', ' '), fc.constantFrom(...grammar.unsafe));
    const property = fc.property(commandsOf(grammar), unsafe, fc.nat(), ({ pieces }, added, at) => {
      const line = pieces.toSpliced(1 + (at % pieces.length), 0, ...added).join('');
      expect(partsOf(line, grammar.syntax)).toBeUndefined();
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  },
);
