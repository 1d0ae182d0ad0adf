import { expect, test } from 'vitest';
import { failureIn } from './failure';

test('a failure keeps the fields that are its tool’s own', () => {
  const reported = { ok: false, error: { message: '2 tests failed', hint: 'h' }, failures: ['a', 'b'] };
  expect(failureIn(JSON.stringify(reported))).toEqual({
    message: '2 tests failed',
    other: { failures: ['a', 'b'], error: { hint: 'h' } },
  });
});
