import { wholeLinesOf } from '../../core/edits/hunks';
import { diffLines } from '../../core/edits/line-diff';
import { splitLines } from '../../core/workspace/lines';

/** Lines that the agent wrote, from `start` up to `end` and counted from 0, and the text that stood there before. */
export interface Mark {
  start: number;
  end: number;
  original: string;
  /** Where it began in the text that the agent left, which names it however that text moves. */
  id: number;
}

export interface MarkedText {
  text: string;
  marks: Mark[];
}

interface Region {
  oldStart: number;
  oldEnd: number;
  start: number;
  end: number;
}

/** The marks after one more edit by the agent. Those that it touches merge with it. */
export function afterEdit(earlier: MarkedText | undefined, before: string, after: string): MarkedText {
  const base = withoutMarks(before, earlier ? followMarks(earlier, before) : []);
  const lines = wholeLinesOf(base);
  const marks = regionsBetween(base, after).map(({ oldStart, oldEnd, start, end }) => ({
    start,
    end,
    original: lines.slice(oldStart, oldEnd).join(''),
    id: start,
  }));
  return { text: after, marks };
}

/** The marks in a text that has been edited since. One that was typed in is dropped, so no undo can take that work. */
export function followMarks({ text, marks }: MarkedText, current: string): Mark[] {
  if (marks.length === 0 || text === current) return marks;
  const edits = regionsBetween(text, current);
  return marks.flatMap((mark) => {
    if (edits.some((edit) => touches(edit, mark))) return [];
    const above = edits.findLast(({ oldEnd }) => oldEnd <= mark.start);
    const shift = above ? above.end - above.oldEnd : 0;
    return { ...mark, start: mark.start + shift, end: mark.end + shift };
  });
}

/** The text with these marks, given in order, as they were before. */
export function withoutMarks(text: string, marks: Mark[]): string {
  const lines = wholeLinesOf(text);
  const parts = marks.map(
    ({ start, original }, index) => lines.slice(marks[index - 1]?.end, start).join('') + original,
  );
  return parts.join('') + lines.slice(marks.at(-1)?.end).join('');
}

function touches({ oldStart, oldEnd }: Region, { start, end }: Mark): boolean {
  // Removed lines leave only a seam, which anything beside it may have filled.
  return start === end ? oldStart <= start && start <= oldEnd : oldStart < end && start < oldEnd;
}

function regionsBetween(before: string, after: string): Region[] {
  const regions: Region[] = [];
  let [oldLine, line] = [0, 0];
  let open: Region | undefined;
  for (const { sign, count } of diffLines(comparable(before), comparable(after))) {
    if (sign === ' ') open = undefined;
    else if (!open) regions.push((open = { oldStart: oldLine, oldEnd: oldLine, start: line, end: line }));
    if (sign !== '+') oldLine += count;
    if (sign !== '-') line += count;
    if (open) [open.oldEnd, open.end] = [oldLine, line];
  }
  return regions;
}

/** An editor evens out line endings, so only whether a line has one counts. */
function comparable(text: string): string[] {
  const lines = splitLines(text);
  return /[^\r\n]$/.test(text) ? lines.with(-1, `${lines.at(-1)}\n`) : lines;
}
