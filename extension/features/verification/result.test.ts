import { describe, expect, test } from 'vitest';
import { blame } from './blame';
import type { CommandRun } from './history';
import { writeReport } from './report';
import { resultOf } from './result';

// The runners that languages.test.ts does not start.

function ended(exitCode: number, output: string, card: object = {}): CommandRun {
  const outcome = exitCode ? 'failed' : 'completed';
  const shown = { command: 'npm test', cwd: '.', sandbox: 'on', exitCode, output, ...card } as const;
  return { row: 1, automatic: true, asked: shown, outcome, content: output, card: shown };
}

test.each([
  ['Jest', '  ● sum › adds\nTest Suites: 1 failed, 1 total\nTests:       1 failed, 2 passed, 3 total', 'sum › adds'],
  [
    'Vitest',
    ' FAIL  a.test.js > adds\n Test Files  1 failed (1)\n      Tests  1 failed | 2 passed (3)',
    'a.test.js > adds',
  ],
  ['Mocha', '    1) adds\n  2 passing (11ms)\n  1 failing\n\n  1) sum\n       adds:', 'sum'],
  ['Node', '✖ /home/me/a.js (201.7ms)\nℹ tests 3\nℹ pass 2\nℹ fail 1', 'a.js'],
  ['Gradle', 'SumTest > adds() FAILED\n3 tests completed, 1 failed\n> Task :test FAILED', 'SumTest > adds()'],
  [
    'Surefire',
    '[ERROR] Tests run: 3, Failures: 1, Errors: 0, Skipped: 0, Time elapsed: 0.1 s <<< FAILURE! -- in T\n' +
      '[ERROR] T.adds -- Time elapsed: 0.01 s <<< FAILURE!\n' +
      '[ERROR] Tests run: 3, Failures: 1, Errors: 0, Skipped: 0',
    'T.adds',
  ],
])('%s’s failure is named and counted', (_, output, name) => {
  expect(resultOf(ended(1, output))).toMatchObject({
    status: 'failed',
    counts: { passed: 2, failed: 1 },
    failures: [name],
  });
});

test.each([
  ['no-tests', 1, 'No tests found, exiting with code 1'],
  ['no-tests', 0, 'No test files found, exiting with code 0'],
  ['no-tests', 1, 'Error: No test files found: "test"'],
  ['no-tests', 0, 'Tests:       2 skipped, 2 total'],
  ['no-tests', 0, '> Task :test NO-SOURCE\nBUILD SUCCESSFUL'],
  ['no-tests', 0, 'ok  \tsum\t0.01s [no tests to run]'],
  ['passed', 0, '> Task :a:test NO-SOURCE\n> Task :b:test\nBUILD SUCCESSFUL'],
  ['passed', 0, '?   \tsum/cmd\t[no test files]\nok  \tsum\t(cached)'],
  ['failed', 1, '?   \tsum/cmd\t[no test files]\n./sum.go:3:1: syntax error\nFAIL\tsum [build failed]'],
  ['failed', 1, '?   \tsum/cmd\t[no test files]\npanic: in init\nFAIL\tsum\t0.01s'],
  ['failed', 1, ' FAIL  a.test.js [ a.test.js ]\n      Tests  no tests'],
  ['failed', 1, 'Test Suites: 1 failed, 1 total\nTests:       0 total'],
  ['failed', 0, 'Tests:       1 failed, 1 total'],
  ['failed', 1, 'sh: 1: convert: not found\nTests:       1 failed, 1 total'],
  ['not-run', 1, '/usr/bin/python3: No module named pytest'],
  ['not-run', 2, 'make: gcc: No such file or directory'],
  ['not-run', 1, 'a.go:3:8: module lookup disabled by GOPROXY=off'],
])('%s: exit code %i with %j', (status, exitCode, output) => {
  expect(resultOf(ended(exitCode, output)).status).toBe(status);
});

test('what the sandbox blocked is no failure to repair', () => {
  expect(resultOf(ended(1, 'EROFS', { blocked: 'The sandbox blocked a write.' })).status).toBe('unfinished');
});

describe('the cause', () => {
  const typeError = (line: number, name = 'a') => `${name}.ts(${line},5): error TS2322: Type 'string' is wrong.\n`;
  const jest = (failed: number, ...names: string[]) =>
    `${names.map((name) => `  ● ${name}\n`).join('')}Tests: ${failed} failed, 5 passed`;

  test.each([
    ['an error that only moved', typeError(1), typeError(9), 'earlier'],
    ['one more of the same error', typeError(1), typeError(1) + typeError(2), 'edits'],
    ['another error altogether', typeError(1), typeError(1, 'b'), 'unknown'],
    ['one test mended and one broken', jest(1, 'a'), jest(1, 'b'), 'edits'],
    ['fewer of the old failures', jest(2, 'a', 'b'), jest(1, 'b'), 'earlier'],
    ['more failures than were named', jest(30, 'a'), jest(31, 'a'), 'edits'],
    ['names that were cut differently', jest(30, 'a', 'b'), jest(30, 'a', 'c'), 'unknown'],
    ['the same words from another folder', 'bad /cache/copy/a.c in 3 ms', 'bad /home/me/a.c in 12 ms', 'earlier'],
    ['other words', 'bad', 'worse', 'unknown'],
  ])('of %s', (_, before, now, cause) => {
    expect(blame(ended(1, now), ended(1, before)).cause).toBe(cause);
  });
});

test('a test’s name stays text in the report', () => {
  const run = ended(1, 'not ok 1 - ` ![x](https://example.invalid/x) `');
  const check = { command: 'npm test', folder: { path: '.', segments: [] } } as never;
  const { markdown } = writeReport([{ check, run, result: resultOf(run), voided: [] }], 0);
  expect(markdown).toContain('\n  - `` ` ![x](https://example.invalid/x) ` ``');
});
