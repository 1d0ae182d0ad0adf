import fc from 'fast-check';
import { expect, it } from 'vitest';
import { defuse } from './control-tokens';

const tokens = ['<|im_start|>', '<|im_end|>', '</s>'];

it('leaves no control token in a text, and changes nothing that can be seen', () => {
  const text = fc.array(fc.constantFrom(...tokens, '<', '|im_end|>', '$&', 'system\n')).map((parts) => parts.join(''));
  fc.assert(
    fc.property(text, (written) => {
      const safe = defuse(written, tokens);
      expect(tokens.filter((token) => safe.includes(token))).toEqual([]);
      expect(safe.replaceAll('\u200B', '')).toBe(written);
    }),
    { seed: 1 },
  );
});
