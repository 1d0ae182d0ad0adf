/** What a check's output says, whichever runner wrote it: `npm test` and `make test` can hide any of them. */
export interface Findings {
  /** Absent when no runner gave its totals. */
  counts?: { passed: number; failed: number };
  /** Each failing test or error, worded so that it stays the same when lines move. */
  failures: string[];
  /** A runner said that it ran no test, and none said that it ran any. */
  ranNoTests: boolean;
}

type Tally = (match: RegExpMatchArray) => { passed: number; failed: number };

const LONGEST_LINE = 500;

const countOf = (text: string, word: string) =>
  [...text.matchAll(new RegExp(`(\\d+) (?:${word})`, 'g'))].reduce((sum, [, count]) => sum + Number(count), 0);
const byWords: Tally = ([line]) => ({
  passed: countOf(line, 'pass'),
  failed: countOf(line, 'fail|error'),
});
const valueOf = (text: string, name: string) => Number(new RegExp(`${name}(?:=|: )(\\d+)`, 'i').exec(text)?.[1] ?? 0);
/** For runners that give a total, and then what did not pass. */
const byRemainder: Tally = ([text, total]) => {
  const failed = valueOf(text, '(?<!expected )failures') + valueOf(text, 'errors');
  return { passed: Number(total) - failed - valueOf(text, 'skipped'), failed };
};

const TOTALS: Record<string, [RegExp, Tally]> = {
  node: [
    /^[#ℹ] pass (\d+)\n[#ℹ] fail (\d+)$/gm,
    ([, passed, failed]) => ({ passed: Number(passed), failed: Number(failed) }),
  ],
  jestAndVitest: [/^ *Tests:? +\d+ (?:passed|failed|skipped|todo|total).*$/gm, byWords],
  mochaAndBun: [/^ +\d+ (?:pass|fail)(?:ing)?(?: \(\w+\))?$/gm, byWords],
  pytest: [/^=* ?\d+ (?:passed|failed|skipped|deselected|errors?)\b.* in [\d.]+s.*$/gm, byWords],
  unittest: [/^Ran (\d+) tests? in .*\n+(?:OK|FAILED|NO TESTS RAN).*$/gm, byRemainder],
  cargo: [/^test result: .*$/gm, byWords],
  surefire: [/^(?:\[\w+\] )?Tests run: (\d+), Failures: \d+, Errors: \d+, Skipped: \d+$/gm, byRemainder],
  gradle: [
    /^(\d+) tests? completed, .*$/gm,
    ([line, total]) => ({ passed: Number(total) - countOf(line, 'failed|skipped'), failed: countOf(line, 'failed') }),
  ],
  ctest: [
    /^\d+% tests passed(?:, (\d+) tests failed)? out of (\d+)$/gm,
    ([, failed = 0, total]) => ({ passed: Number(total) - Number(failed), failed: Number(failed) }),
  ],
};

const NO_TESTS = [
  /^(?:Error: )?No test(?:s| files)(?: were)? found/m,
  /^=* ?no tests ran\b/m,
  /\[no test files\]$|\[no tests to run\]$/m,
  /^\[INFO\] (?:No tests to run|Tests are skipped)\.$/m,
  /^> Task \S*:test (?:NO-SOURCE|SKIPPED)$/m,
  /^g?make\S*: (?:Nothing to be done for .(?:test|check).|.(?:test|check). is up to date)/m,
  /^No test configuration file found/m,
];
/** A package or a file of tests that broke before any test ran. */
const BROKEN_SUITE = /^FAIL\t|^ *Test (?:Suites:|Files) +\d+ failed/m;
/** Go and Gradle give no totals for what passes. */
const SOME_TESTS =
  /^ok\s+\S+\s+(?:[\d.]+s|\(cached\))(?!.*no tests to run)|^> Task \S*:test(?: UP-TO-DATE| FROM-CACHE)?$/m;

/** Each matches one line, and its groups name the failure. */
const FAILURES = [
  /^\s*not ok \d+ (?:- )?(?!.*# TODO)(.+)/,
  /^\s*✖ (.+) \([\d.]+ms\)$/,
  /^\s*FAIL +(\S+ (?:>|\[) .+)/,
  /^ +● (?!Console$)(.+)/,
  /^ {2}\d+\) (.+)/,
  /^\(fail\) (.+?)(?: \[[\d.]+m?s\])?$/,
  /^(?:FAILED|ERROR) (\S+\.py.*?)(?: - .*)?$/,
  /^(?:FAIL|ERROR): (\w+ \(.+\))/,
  /^test (.+?)(?: \(line \d+\))? \.\.\. FAILED$/,
  /^\s*--- FAIL: (\S+)/,
  /^(?:\[ERROR\] )?(\S+?) +(?:-- )?Time elapsed: .*<<< (?:FAILURE|ERROR)!/,
  /^(\S+ > .+) FAILED$/,
  /^\s+\d+ - (.+) \((?:Failed|SEGFAULT|Timeout|Not Run|ILLEGAL|\w+ aborted)\)/,
  // Compilers and linters.
  /^(\S+?)(?:\(\d+,\d+\):|:\d+:\d+ -) error (TS\d+: .+)/,
  /^(\S+?):\d+(?::\d+)?: (?:fatal )?error:? (.+)/,
  /^(\S+\.go):\d+:\d+: (.+)/,
  /^\[ERROR\] (\S+\.java):\[\d+,\d+\] (.+)/,
  /^(error(?:\[E\d+\])?: (?!could not compile|test failed|doctest failed|\d+ targets? failed).+)/,
  /^\s+\d+:\d+\s+error\s+(.+)/,
  /^ +[×x] ([\w-]+\([\w-]+\): .+)/,
];

export function readFindings(output: string): Findings {
  const lines = output.split(/\r?\n/).map((line) => line.slice(0, LONGEST_LINE).trimEnd());
  const text = lines.join('\n');
  const tallies = Object.values(TOTALS).flatMap(([pattern, tally]) => [...text.matchAll(pattern)].map(tally));
  const sum = (part: 'passed' | 'failed') => tallies.reduce((total, tally) => total + tally[part], 0);
  const counts = tallies.length > 0 ? { passed: sum('passed'), failed: sum('failed') } : undefined;
  const saysNone = counts ? counts.passed + counts.failed === 0 : NO_TESTS.some((pattern) => pattern.test(text));
  return {
    counts,
    failures: lines.flatMap(failureIn),
    ranNoTests: saysNone && !SOME_TESTS.test(text) && !BROKEN_SUITE.test(text),
  };
}

function failureIn(line: string): string[] {
  for (const pattern of FAILURES) {
    const match = pattern.exec(line);
    if (match) return [withoutFolders(match.slice(1).join(' ')).replace(/\s+/g, ' ')];
  }
  return [];
}

/** Cuts absolute paths down to their last name, since a copy of the project lies elsewhere. */
export function withoutFolders(text: string): string {
  return text.replace(/(?<![\w./\\:])(?:file:\/\/|[a-z]:)?(?:[/\\][^\s/\\:'"]+)*[/\\](?=[^\s/\\])/gi, '');
}
