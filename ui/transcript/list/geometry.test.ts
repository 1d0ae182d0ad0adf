import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createGeometry } from './geometry';

test('however long the chat, the feed stays low, and measured rows near the reader lie edge to edge', () => {
  const heights = fc.array(fc.integer({ min: 1, max: 5000 }), { minLength: 1, maxLength: 30 });
  fc.assert(
    fc.property(fc.integer({ min: 30, max: 1_000_000 }), fc.nat(), heights, (rowCount, seed, sizes) => {
      const first = seed % (rowCount - sizes.length + 1);
      const geometry = createGeometry();
      geometry.arrange(first, rowCount);
      sizes.forEach((height, offset) => geometry.measure(first + offset, height));
      geometry.arrange(first + sizes.length - 1, rowCount + 1);

      expect(geometry.height()).toBeLessThan(4_000_000);
      expect(sizes.map((_, offset) => geometry.topOf(first + offset + 1) - geometry.topOf(first + offset))).toEqual(
        sizes,
      );
      for (const index of [0, first, rowCount >> 1, rowCount])
        expect(geometry.rowAt(geometry.topOf(index))).toBe(index);
    }),
    { seed: 1 },
  );
});
