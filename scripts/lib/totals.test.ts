import { expect, test } from 'vitest';
import { describeTotals } from './totals.mjs';

test('skips are counted apart from passes, also when a suite has no report', () => {
  const unit = { numPassedTests: 10, numFailedTests: 1, numPendingTests: 4 };
  expect(describeTotals(unit, { stats: { expected: 5, unexpected: 2, skipped: 3 } })).toBe(
    '15 passed, 3 failed, 7 skipped',
  );
  expect(describeTotals(unit, undefined)).toBe('10 passed, 1 failed, 4 skipped');
});
