import { normalizeLineEndings } from '../workspace/lines';
import { diffLines } from './line-diff';

const LINE_ENDING = /\r\n|\r|\n/g;

/**
 * Gives a replacement the line endings of the text that it replaces: a line that stays keeps its own, and a new line
 * takes that of the line whose place it takes. `fallback` serves when the original has none.
 */
export function keepLineEndings(original: string, replacement: string, fallback?: string): string {
  const endings = original.match(LINE_ENDING) ?? [];
  const first = endings[0] ?? fallback;
  if (!first) return replacement;
  if (endings.every((ending) => ending === first)) return replacement.replace(LINE_ENDING, first);

  const lines = normalizeLineEndings(replacement).split('\n');
  const sources = sourceLines(normalizeLineEndings(original).split('\n'), lines);
  const endingOf = (index: number) => endings[Math.min(sources[index] ?? 0, endings.length - 1)];
  return lines.map((line, index) => (index < lines.length - 1 ? line + endingOf(index) : line)).join('');
}

/** For each new line, the index of the old line that it is, replaces or follows. */
function sourceLines(before: string[], after: string[]): number[] {
  const sources: number[] = [];
  let next = 0;
  let removed = 0;
  for (const { sign, count } of diffLines(before, after)) {
    for (let index = 0; index < count && sign !== '-'; index++) {
      sources.push(sign === ' ' ? next + index : Math.max(0, Math.min(next - removed + index, next - 1)));
    }
    removed = sign === '-' ? count : 0;
    if (sign !== '+') next += count;
  }
  return sources;
}
