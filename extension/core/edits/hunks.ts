import type { DiffHunk } from '../../../shared/cards';
import { normalizeLineEndings } from '../workspace/lines';
import { diffLines, type Run } from './line-diff';

const CONTEXT_LINES = 3;

export interface TextDiff {
  hunks: DiffHunk[];
  added: number;
  removed: number;
}

export function diffTexts(before: string, after: string): TextDiff {
  const [oldLines, newLines] = [linesOf(before), linesOf(after)];
  const runs = diffLines(oldLines, newLines);
  const total = (wanted: Run['sign']) => runs.reduce((sum, { sign, count }) => sum + (sign === wanted ? count : 0), 0);
  return { hunks: buildHunks(runs, oldLines, newLines), added: total('+'), removed: total('-') };
}

/** The new text with some of its hunks, given in order, as they were in the old. Every line keeps its own ending. */
export function withoutHunks(before: string, after: string, hunks: DiffHunk[]): string {
  const [oldLines, newLines] = [wholeLinesOf(before), wholeLinesOf(after)];
  let text = '';
  let copied = 0;
  for (const { oldStart, newStart, lines } of hunks) {
    const countWithout = (sign: string) => lines.filter((line) => !line.startsWith(sign)).length;
    text += newLines.slice(copied, newStart - 1).join('');
    text += oldLines.slice(oldStart - 1, oldStart - 1 + countWithout('+')).join('');
    copied = newStart - 1 + countWithout('-');
  }
  return text + newLines.slice(copied).join('');
}

/** Lines with their endings. */
export function wholeLinesOf(text: string): string[] {
  return text.match(/[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+/g) ?? [];
}

/** A last line without an ending is marked, so that gaining or losing one shows as a change. */
function linesOf(text: string): string[] {
  const lines = normalizeLineEndings(text).split('\n');
  const last = lines.pop();
  if (last) lines.push(`${last}\n`);
  return lines;
}

function buildHunks(runs: Run[], oldLines: string[], newLines: string[]): DiffHunk[] {
  const hunks: DiffHunk[] = [];
  let [oldIndex, newIndex] = [0, 0];
  let hunk: DiffHunk | undefined;

  function show(sign: Run['sign'], from: number, to: number): void {
    if (from === to) return;
    if (!hunk) hunks.push((hunk = { oldStart: oldIndex + from + 1, newStart: newIndex + from + 1, lines: [] }));
    const [lines, index] = sign === '+' ? [newLines, newIndex] : [oldLines, oldIndex];
    for (const line of lines.slice(index + from, index + to)) hunk.lines.push(sign + line.replace('\n', ''));
  }

  for (const [position, { sign, count }] of runs.entries()) {
    const afterChange = position > 0 ? CONTEXT_LINES : 0;
    const beforeChange = position < runs.length - 1 ? CONTEXT_LINES : 0;
    if (sign !== ' ' || count <= afterChange + beforeChange) {
      show(sign, 0, count);
    } else {
      show(sign, 0, afterChange);
      hunk = undefined;
      show(sign, count - beforeChange, count);
    }
    if (sign !== '+') oldIndex += count;
    if (sign !== '-') newIndex += count;
  }
  return hunks;
}
