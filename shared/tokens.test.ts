import fc from 'fast-check';
import { expect, test } from 'vitest';
import { estimateTokens } from './tokens';

test('an estimate is a third of the UTF-8 bytes, rounded up', () => {
  const property = fc.property(fc.string({ unit: 'binary' }), (text) => {
    expect(estimateTokens(text)).toBe(Math.ceil(Buffer.byteLength(text) / 3));
  });
  fc.assert(property, { seed: 1 });
});
