import type { ReactNode } from 'react';
import type { DiffHunk } from '../../../shared/cards';
import { RevealedText } from '../revealed-text';
import './diff.css';
import { numberLines, SIGNS } from './lines';

export function Hunk({ hunk }: { hunk: DiffHunk }): ReactNode {
  return (
    <tbody>
      {numberLines(hunk).map(({ change, number, text }, position) => (
        <tr key={position} className={`diff-${change}`}>
          <td className="diff-number">{number}</td>
          <td className="diff-sign" aria-label={change === 'kept' ? undefined : change}>
            {SIGNS[change]}
          </td>
          <td className="diff-text">
            <RevealedText text={text} />
          </td>
        </tr>
      ))}
    </tbody>
  );
}
