import type { DiffHunk } from '../../../shared/cards';

export interface Line {
  change: 'added' | 'removed' | 'kept';
  /** In the old file for a removed line, and otherwise in the new one. */
  number: number;
  text: string;
  /** Set where a long line is drawn in several. From 0. */
  piece?: number;
}

export const SIGNS: Record<Line['change'], string> = { added: '+', removed: '−', kept: '' };

export function numberLines({ oldStart, newStart, lines }: DiffHunk): Line[] {
  let [oldNumber, newNumber] = [oldStart, newStart];
  return lines.map((line) => {
    // The carriage return of a Windows line ending is no surprise. Any other one is revealed.
    const text = line.slice(1, line.endsWith('\r') ? -1 : undefined);
    if (line.startsWith('-')) return { change: 'removed', number: oldNumber++, text };
    if (line.startsWith('+')) return { change: 'added', number: newNumber++, text };
    oldNumber++;
    return { change: 'kept', number: newNumber++, text };
  });
}
