import type { CommandRun } from './history';
import { readFindings, type Findings } from './runner-output';

/** What one run of a check shows. */
export interface Result extends Findings {
  status: 'passed' | 'failed' | 'no-tests' | 'unfinished' | 'not-run';
  /** Why it is unfinished or not run. */
  reason?: string;
}

/** The shell's codes for a program that it cannot find or start. */
const NOT_FOUND = new Set([126, 127, 9009]);
const MISSING_TOOL = new RegExp(
  [
    String.raw`^\S+: (line \d+: |\d+: )?\S+: (command )?not found$`,
    'is not recognized as an internal or external command',
    String.raw`^\S+: No module named pytest$`,
    String.raw`^g?make\S*: \S+: No such file or directory$`,
    String.raw`^error: (linker \S+ not found|rustup could not choose|toolchain \S+ is not installed)`,
    String.raw`No CMAKE_\w+_COMPILER could be found|No compiler is provided|JAVA_HOME.* not (set|defined)`,
  ].join('|'),
  'm',
);
const MISSING_PACKAGES =
  /in offline mode|available for offline mode|using offline mode|--offline was specified|disabled by GOPROXY=off|toolchain not available|npx canceled due to missing packages/;

export function resultOf({ outcome, content, summary, card }: CommandRun): Result {
  const findings = readFindings(content);
  const as = (status: Result['status'], reason?: string): Result => ({ ...findings, status, reason });
  const unrun = (reason: string): Result => ({ status: 'not-run', reason, failures: [], ranNoTests: false });

  if (card?.endedBy === 'deadline') return as('unfinished', 'it ran out of time');
  if (outcome === 'cancelled') return card?.endedBy ? as('unfinished', 'you stopped it') : unrun('you stopped it');
  if (card?.endedBy) return as('unfinished', 'it was killed');
  if (card?.exitCode === undefined)
    return unrun(outcome === 'denied' ? 'it was denied' : (summary ?? 'it could not start'));

  const hasFailures = findings.failures.length > 0 || (findings.counts?.failed ?? 0) > 0;
  if (card.exitCode === 0) {
    // A script can swallow its runner's exit code.
    if (findings.counts?.failed) return as('failed');
    return as(findings.ranNoTests ? 'no-tests' : 'passed');
  }
  if (!findings.counts && MISSING_PACKAGES.test(content)) return unrun('something that it needs is not downloaded');
  // One test that needs the network must not hide the others' failures.
  if (card.blocked && !findings.counts?.failed)
    return as('unfinished', 'it failed, and the sandbox seems to have blocked it');
  if (!findings.counts && (NOT_FOUND.has(card.exitCode) || MISSING_TOOL.test(content))) {
    return unrun('a program that it needs is not installed');
  }
  return as(findings.ranNoTests && !hasFailures ? 'no-tests' : 'failed');
}
