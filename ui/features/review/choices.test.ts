import { expect, test } from 'vitest';
import { reviewOf, toggle } from './choices';

const hunk = (oldStart: number, kept: number) => ({ oldStart, lines: [...Array(kept).fill(' a'), '-b', '+c'] });

test('a rejected hunk stays rejected when an edit just above it moves its start, and no other becomes so', () => {
  const rejected = toggle({}, [{ hunks: [hunk(1, 6), hunk(20, 6)] }], 0, 1);
  const amended = [{ hunks: [hunk(1, 6), hunk(9, 6), hunk(17, 9), hunk(28, 6)] }];
  expect(reviewOf('p', amended, rejected).rejectedHunks).toEqual([{ file: 0, hunk: 2 }]);
});
