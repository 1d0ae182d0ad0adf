import type { Scope } from '../../../shared/permissions';
import { oneLine } from '../../core/text';
import { locate } from '../../core/workspace/paths';
import type { Diagnostic, Parts } from './parts';
import { readReference } from './reach';

const MOST_PROBLEMS = 200;
const MOST_FILES = 200;
const MESSAGE_CHARACTERS = 400;
const COVERAGE = '[Many language services check only the files that are open in an editor.]';

const isError = ({ severity }: Diagnostic): boolean => severity === 'error';

/** Errors, then warnings. A message may quote its file, so only files that could be attached whole count. */
export async function diagnosticsText({ workspace, editor }: Parts, scope?: Scope): Promise<string> {
  const files = [...editor.diagnostics()]
    .filter(([, found]) => found.length > 0)
    .toSorted(([, a], [, b]) => Number(b.some(isError)) - Number(a.some(isError)));
  const problems: (Diagnostic & { path: string })[] = [];
  for (const [uri, found] of files.slice(0, MOST_FILES)) {
    const path = locate(workspace, uri)?.path;
    if (!path || (await readReference(workspace, scope, { uri }).catch(() => undefined)) === undefined) continue;
    for (const problem of found.toSorted((a, b) => a.line - b.line)) problems.push({ ...problem, path });
  }
  const lines = problems
    .toSorted((a, b) => Number(isError(b)) - Number(isError(a)))
    .slice(0, MOST_PROBLEMS)
    .map(
      ({ path, line, severity, message }) => `${path}:${line}: ${severity}: ${oneLine(message, MESSAGE_CHARACTERS)}`,
    );
  const missing = files.reduce((sum, [, found]) => sum + found.length, 0) - lines.length;
  if (missing > 0) lines.push(`[Left out, as too many or out of this chat’s reach: ${missing}.]`);
  return `${lines.join('\n') || 'No errors or warnings are reported.'}\n${COVERAGE}`;
}
