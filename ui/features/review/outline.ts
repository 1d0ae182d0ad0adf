import type { FileDiff } from '../../../shared/cards';
import { numberLines, type Line } from '../../components/diff/lines';

/** A longer line goes on in further rows, so that no row is slow to draw. */
const PIECE_LENGTH = 1000;
const STRETCH_LINES = 100;

/** Neighbouring lines that are highlighted together. */
export interface Stretch {
  path: string;
  lines: Line[];
}

interface Placed {
  /** Stays the same when files are folded. */
  key: number;
  file: number;
  /** Among its siblings, from 0, and how many they are. */
  position: number;
  siblings: number;
}

export type HunkItem = Placed & {
  kind: 'hunk';
  hunk: number;
  first: number;
  last: number;
  added: number;
  removed: number;
};
type LineItem = Placed & { kind: 'line'; hunk: number; line: Line; stretch: Stretch; offset: number };
export type Item = (Placed & { kind: 'file'; hunk?: undefined }) | HunkItem | LineItem;

/** The tree of files, hunks and lines as one list. */
export function outlineOf(files: FileDiff[]): Item[] {
  const items: Item[] = [];
  for (const [file, { path, hunks }] of files.entries()) {
    items.push({ kind: 'file', key: items.length, file, position: file, siblings: files.length });
    for (const [hunk, diff] of hunks.entries()) {
      const whole = numberLines(diff);
      const place = { key: items.length, file, hunk, position: hunk, siblings: hunks.length };
      items.push({ kind: 'hunk', ...place, ...summarize(whole) });

      const lines = whole.some(isLong) ? whole.flatMap(inPieces) : whole;
      let stretch: Stretch;
      for (const [position, line] of lines.entries()) {
        const offset = position % STRETCH_LINES;
        if (offset === 0) stretch = { path, lines: lines.slice(position, position + STRETCH_LINES) };
        const [key, siblings] = [items.length, lines.length];
        items.push({ kind: 'line', key, file, hunk, position, siblings, line, stretch: stretch!, offset });
      }
    }
  }
  return items;
}

function summarize(lines: Line[]): Pick<HunkItem, 'first' | 'last' | 'added' | 'removed'> {
  const total = (wanted: Line['change']) => lines.reduce((sum, { change }) => sum + Number(change === wanted), 0);
  const remains = ({ change }: Line) => change !== 'removed';
  const [first, last] = [lines.find(remains) ?? lines[0]!, lines.findLast(remains) ?? lines.at(-1)!];
  return { first: first.number, last: last.number, added: total('added'), removed: total('removed') };
}

function isLong({ text }: Line): boolean {
  return text.length > PIECE_LENGTH;
}

function inPieces(line: Line): Line[] {
  if (!isLong(line)) return [line];
  const pieces = line.text.match(new RegExp(`.{1,${PIECE_LENGTH}}`, 'gsu'))!;
  return pieces.map((text, piece) => ({ ...line, text, piece }));
}
