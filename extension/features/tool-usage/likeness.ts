import { head } from '../../core/text';
import type { Attempt } from './attempts';

// By pattern and not by parsing, since arguments may be malformed, or cut short by the log.
const TARGET = /"(command|path|url|query|pattern)"\s*:\s*"((?:[^"\\]|\\.){0,200})/;

/** What a call was aimed at. Empty when its tool names that in some other way. */
export function targetOf({ call }: Attempt): string {
  return TARGET.exec(call.arguments)?.[2] ?? '';
}

export function isCommand({ call }: Attempt): boolean {
  return TARGET.exec(call.arguments)?.[1] === 'command';
}

/** The same for failures of one tool that differ only in their target, their numbers and what they quote. */
export function failureKeyOf(attempt: Attempt): string {
  const { call, end } = attempt;
  const target = targetOf(attempt);
  const message = head(end.summary ?? end.content, 300);
  const general = message
    .split(/\s+/)
    .filter((word) => word.replace(/[.,:]$/, '') !== target)
    .join(' ')
    .replace(/"[^"]*"|“[^”]*”|`[^`]*`|\S*[/\\]\S*|\d+/g, '');
  // Any command can end with exit code 1, so its first words tell the failures apart.
  const program = isCommand(attempt) ? target.split(/\s+/, 2).join(' ') : '';
  return JSON.stringify([call.tool, program, general]);
}

/** Whether two targets share at least half of their pairs of letters. A call without one may be aimed at anything. */
export function areAlike(one: string, other: string): boolean {
  if (!one || !other) return true;
  const [ones, others] = [pairsIn(one), pairsIn(other)];
  return 4 * [...ones].filter((pair) => others.has(pair)).length >= ones.size + others.size;
}

function pairsIn(text: string): Set<string> {
  return new Set(Array.from({ length: text.length }, (_, start) => text.slice(start, start + 2).toLowerCase()));
}
