/**
 * Sums the JSON reports of Vitest and Playwright. A suite that could not start has none.
 * @param {{ numPassedTests: number, numFailedTests: number, numPendingTests: number } | undefined} unit
 * @param {{ stats: { expected: number, unexpected: number, skipped: number } } | undefined} e2e
 */
export function describeTotals(unit, e2e) {
  const passed = (unit?.numPassedTests ?? 0) + (e2e?.stats.expected ?? 0);
  const failed = (unit?.numFailedTests ?? 0) + (e2e?.stats.unexpected ?? 0);
  const skipped = (unit?.numPendingTests ?? 0) + (e2e?.stats.skipped ?? 0);
  return `${passed} passed, ${failed} failed, ${skipped} skipped`;
}
