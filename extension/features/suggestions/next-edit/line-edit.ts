import { commonEnds } from '../../../core/edits/common-ends';

/** Whole lines that take the place of others. Lines count from 0. */
export interface LineEdit {
  line: number;
  removed: string[];
  added: string[];
}

/** The same edit without the lines at its ends that it leaves as they are. */
export function narrowed({ line, removed, added }: LineEdit): LineEdit {
  const { leading, trailing } = commonEnds(removed, added);
  return {
    line: line + leading,
    removed: removed.slice(leading, removed.length - trailing),
    added: added.slice(leading, added.length - trailing),
  };
}

export function isEmpty({ removed, added }: LineEdit): boolean {
  return removed.length + added.length === 0;
}

export function sameLines(a: string[], b: string[]): boolean {
  return a.length === b.length && a.every((text, index) => text === b[index]);
}

/** The first and last line that an edit touches. New lines belong to the line above them. */
export function spanOf({ line, removed }: LineEdit): { first: number; last: number } {
  const last = Math.max(0, line + removed.length - 1);
  return { first: Math.min(line, last), last };
}

export interface Place {
  line: number;
  character: number;
}

/** A change as the editor reports and takes it. */
export interface TextChange {
  range: { start: Place; end: Place };
  text: string;
}

/** The smallest change of `lines` that makes the edit, so that the cursor and other marks keep their places. */
export function textChangeOf(edit: LineEdit, lines: readonly string[]): TextChange {
  // A neighbour brings along the line break that whole lines come and go with.
  const above = edit.line > 0 ? [lines[edit.line - 1]!] : [];
  const below = above.length === 0 ? lines.slice(edit.removed.length, edit.removed.length + 1) : [];
  const [before, after] = [edit.removed, edit.added].map((middle) => [...[...above, ...middle, ...below].join('\n')]);
  const { leading, trailing } = commonEnds(before!, after!);
  const placeAt = (count: number): Place => {
    const passed = before!.slice(0, count).join('').split('\n');
    return { line: edit.line - above.length + passed.length - 1, character: passed.at(-1)!.length };
  };
  return {
    range: { start: placeAt(leading), end: placeAt(before!.length - trailing) },
    text: after!.slice(leading, after!.length - trailing).join(''),
  };
}
