import { oneLine } from '../../core/text';
import { shownAt, type Inquiry } from './inquiry';
import type { Problem } from './services';

const MAX_MESSAGE_CHARACTERS = 400;
/** Each is read, to rule out a secret. */
const MAX_FILES = 200;

export type Problems = Map<string, Problem[]>;

/** Lists the problems that the agent may see as `path:line: severity: message`, errors first, and says what it cut. */
export async function listProblems(
  inquiry: Inquiry,
  problems: Problems,
  most: number,
): Promise<{ lines: string[]; count: number }> {
  const files = [...problems]
    .filter(([, found]) => found.length > 0)
    .toSorted(([, a], [, b]) => Number(b.some(isError)) - Number(a.some(isError)));
  const shown: (Problem & { path: string })[] = [];
  let looked = 0;
  for (const [uri, found] of files.slice(0, MAX_FILES)) {
    if (shown.length > most) break;
    const path = (await shownAt(inquiry, uri))?.path;
    if (path) for (const problem of found.toSorted((a, b) => a.line - b.line)) shown.push({ ...problem, path });
    looked++;
  }
  const lines = shown
    .toSorted((a, b) => Number(isError(b)) - Number(isError(a)))
    .slice(0, most)
    .map(
      ({ path, line, severity, message }) =>
        `${path}:${line}: ${severity}: ${oneLine(message, MAX_MESSAGE_CHARACTERS)}`,
    );
  const count = lines.length;
  if (shown.length > most || looked < files.length) lines.push(`[Truncated: stopped after ${count} problems.]`);
  return { lines, count };
}

/** An answer to `check` is newer than what the same service last reported. */
export function withAnswer(answer: Problem[], reported: Problem[] = []): Problem[] {
  return [...answer, ...reported.filter(({ source }) => source !== 'ts')];
}

/** Compares by message, because an edit moves the problems below it. */
export function addedProblems(before: Problem[], after: Problem[]): Problem[] {
  const keyOf = ({ severity, message }: Problem) => `${severity} ${message.replace(/\bline \d+/gi, 'line')}`;
  const withoutEquals = (some: Problem[], others: Problem[], key: (problem: Problem) => string) => {
    const counts = new Map<string, number>();
    for (const other of others) counts.set(key(other), (counts.get(key(other)) ?? 0) + 1);
    return some.filter((problem) => {
      const left = counts.get(key(problem)) ?? 0;
      counts.set(key(problem), left - 1);
      return left <= 0;
    });
  };
  // Among equal messages, those that have not moved are the old ones.
  const exactly = (problem: Problem) => `${problem.line} ${keyOf(problem)}`;
  return withoutEquals(withoutEquals(after, before, exactly), withoutEquals(before, after, exactly), keyOf);
}

function isError({ severity }: Problem): boolean {
  return severity === 'error';
}
