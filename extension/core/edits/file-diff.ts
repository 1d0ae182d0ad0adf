import type { DiffHunk, FileDiff } from '../../../shared/cards';
import { head } from '../text';
import type { Blobs } from '../tool';
import { normalizeLineEndings } from '../workspace/lines';
import { diffLines, type Run } from './line-diff';
import type { FileChange } from './file-change';

const CONTEXT_LINES = 3;
const MAX_LINES = 200;
const MAX_LINE_CHARACTERS = 240;

const UNSAVED_NOTE = 'This also saves your unsaved changes to the file, with the editor’s save actions.';
const LONG_LINES_NOTE = 'Long lines are cut here. Open diff shows them whole.';

/** What the user approves: a bounded diff, with the whole text of each side in a blob. */
export async function describeChange({ file, before, text }: FileChange, blobs: Blobs): Promise<FileDiff> {
  const [oldLines, newLines] = [linesOf(before?.text ?? ''), linesOf(text)];
  const runs = diffLines(oldLines, newLines);
  const { hunks, omittedLines, hasCutLines } = buildHunks(runs, oldLines, newLines);
  const total = (wanted: Run['sign']) => runs.reduce((sum, { sign, count }) => sum + (sign === wanted ? count : 0), 0);
  return {
    path: file.path,
    before: before && (await blobs.put(before.text)),
    after: await blobs.put(text),
    added: total('+'),
    removed: total('-'),
    hunks,
    omittedLines,
    note: [before?.isUnsaved && UNSAVED_NOTE, hasCutLines && LONG_LINES_NOTE].filter(Boolean).join(' ') || undefined,
  };
}

/** A last line without an ending is marked, so that gaining or losing one shows as a change. */
function linesOf(text: string): string[] {
  const lines = normalizeLineEndings(text).split('\n');
  const last = lines.pop();
  if (last) lines.push(`${last}\n`);
  return lines;
}

function buildHunks(runs: Run[], oldLines: string[], newLines: string[]) {
  const built = { hunks: [] as DiffHunk[], omittedLines: 0, hasCutLines: false };
  let [oldIndex, newIndex, room] = [0, 0, MAX_LINES];
  let hunk: DiffHunk | undefined;

  function show(sign: Run['sign'], from: number, to: number): void {
    const count = Math.min(to - from, room);
    built.omittedLines += to - from - count;
    room -= count;
    if (count === 0) return;
    if (!hunk) built.hunks.push((hunk = { oldStart: oldIndex + from + 1, newStart: newIndex + from + 1, lines: [] }));
    const [lines, index] = sign === '+' ? [newLines, newIndex] : [oldLines, oldIndex];
    for (const marked of lines.slice(index + from, index + from + count)) {
      const line = marked.replace('\n', '');
      const isCut = line.length > MAX_LINE_CHARACTERS;
      built.hasCutLines ||= isCut && sign !== ' ';
      hunk.lines.push(sign + (isCut ? `${head(line, MAX_LINE_CHARACTERS)}…` : line));
    }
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
  return built;
}
