import { commonEnds } from '../../../core/edits/common-ends';
import { diffLines } from '../../../core/edits/line-diff';
import { type LineEdit, type Place } from './line-edit';

const MAX_CHANGES_IN_A_LINE = 3;
const WORDS = /[\p{L}\p{M}\p{N}_]+|\s+|./gsu;

/** Text of one line from `start` to `end` that gives way to `text`. */
export interface WordChange {
  line: number;
  start: number;
  end: number;
  text: string;
}

/** What ghost text can show: text added to the cursor's line, at the cursor or after it. */
export function ghostTextOf({ line, removed, added }: LineEdit, cursor: Place): WordChange | undefined {
  if (line !== cursor.line || removed.length !== 1 || added.length !== 1) return undefined;
  const [before, after] = [removed[0]!, added[0]!];
  if (!after.startsWith(before.slice(0, cursor.character))) return undefined;
  const [oldRest, newRest] = [Array.from(before.slice(cursor.character)), Array.from(after.slice(cursor.character))];
  const { leading, trailing } = commonEnds(oldRest, newRest);
  if (leading + trailing < oldRest.length) return undefined;
  const end = cursor.character + oldRest.slice(0, leading).join('').length;
  return { line, start: cursor.character, end, text: newRest.slice(0, newRest.length - trailing).join('') };
}

/** The edit word by word, or undefined where it reads better as old lines above new ones. */
export function wordChangesOf({ line, removed, added }: LineEdit): WordChange[] | undefined {
  if (removed.length !== added.length) return undefined;
  const byLine = removed.map((before, index) => changesIn(line + index, before, added[index]!));
  return byLine.every((changes) => changes.length <= MAX_CHANGES_IN_A_LINE) ? byLine.flat() : undefined;
}

function changesIn(line: number, before: string, after: string): WordChange[] {
  const [oldWords, newWords] = [before, after].map((text): string[] => text.match(WORDS) ?? []);
  const changes: WordChange[] = [];
  let column = 0;
  for (const { sign, count } of diffLines([...oldWords!], [...newWords!])) {
    const gone = sign === '+' ? '' : oldWords!.splice(0, count).join('');
    const text = sign === '-' ? '' : newWords!.splice(0, count).join('');
    const start = column;
    column += gone.length;
    if (sign === ' ') continue;
    const previous = changes.at(-1);
    const gap = previous && before.slice(previous.end, start);
    // Changes with only a space between them read as one.
    if (previous && gap!.trim() === '') Object.assign(previous, { end: column, text: previous.text + gap + text });
    else changes.push({ line, start, end: column, text });
  }
  return changes;
}

/** A decoration has no tab stops, and collapses ordinary spaces. */
export function withFixedSpaces(text: string, tabSize: number): string {
  const expanded = text.split('\t').reduce((done, next) => done + ' '.repeat(tabSize - (done.length % tabSize)) + next);
  return expanded.replace(/\s/g, '\u00A0');
}
