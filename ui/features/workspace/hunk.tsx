import type { ReactNode } from 'react';
import type { DiffHunk } from '../../../shared/cards';
import { RevealedText } from '../../components/revealed-text';

interface Line {
  change: keyof typeof signs;
  /** In the old file for a removed line, and otherwise in the new one. */
  number: number;
  text: string;
}

const signs = { added: '+', removed: '−', kept: '' };

export function Hunk({ hunk }: { hunk: DiffHunk }): ReactNode {
  return (
    <tbody>
      {numberLines(hunk).map(({ change, number, text }, position) => (
        <tr key={position} className={`diff-${change}`}>
          <td className="diff-number">{number}</td>
          <td className="diff-sign" aria-label={change === 'kept' ? undefined : change}>
            {signs[change]}
          </td>
          <td className="diff-text">
            <RevealedText text={text} />
          </td>
        </tr>
      ))}
    </tbody>
  );
}

function numberLines({ oldStart, newStart, lines }: DiffHunk): Line[] {
  let [oldNumber, newNumber] = [oldStart, newStart];
  return lines.map((line) => {
    // The carriage return of a Windows line ending is no surprise. Any other one is revealed.
    const text = line.slice(1).replace(/\r$/, '');
    if (line.startsWith('-')) return { change: 'removed', number: oldNumber++, text };
    if (line.startsWith('+')) return { change: 'added', number: newNumber++, text };
    oldNumber++;
    return { change: 'kept', number: newNumber++, text };
  });
}
