import type { ReactNode } from 'react';
import type { DiffHunk } from '../../../shared/cards';
import { RevealedText } from '../revealed-text';
import './diff.css';
import { numberLines, SIGNS, type Line } from './lines';

export function Hunk({ hunk }: { hunk: DiffHunk }): ReactNode {
  return (
    <tbody>
      {numberLines(hunk).map((line, position) => (
        <DiffLine key={position} line={line} />
      ))}
    </tbody>
  );
}

/** `mark` singles the line out, and is what a screen reader says of it. */
export function DiffLine({ line: { change, number, text }, mark }: { line: Line; mark?: string }): ReactNode {
  return (
    <tr className={mark ? `diff-${change} diff-marked` : `diff-${change}`}>
      <td className="diff-number" aria-label={mark && `${number}, ${mark}`}>
        {number}
      </td>
      <td className="diff-sign" aria-label={change === 'kept' ? undefined : change}>
        {SIGNS[change]}
      </td>
      <td className="diff-text">
        <RevealedText text={text} />
      </td>
    </tr>
  );
}
