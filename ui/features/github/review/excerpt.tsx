import { memo, type ReactNode } from 'react';
import { isWithin, type Anchor, type PatchLine } from '../../../../shared/github-review';
import { DiffLine } from '../../../components/diff/hunk';
import type { Line } from '../../../components/diff/lines';
import { RevealedText } from '../../../components/revealed-text';
import { placeOf, rangeOf } from './wording';

export function Place({ anchor }: { anchor: Anchor }): ReactNode {
  return (
    <span className="diff-path">
      <RevealedText text={anchor.path} /> <span className="diff-action">{rangeOf(anchor)}</span>
    </span>
  );
}

/** The lines that a comment is on, marked among their neighbours. */
export const Excerpt: (props: { anchor: Anchor }) => ReactNode = memo(({ anchor }) => (
  <Lines label={`Diff at ${placeOf(anchor)}`}>
    {anchor.excerpt.map((line, position) => (
      <DiffLine key={position} line={lineOf(line, anchor)} mark={isWithin(anchor, line) ? 'commented' : undefined} />
    ))}
  </Lines>
));

export function Replacement({ anchor, suggestion }: { anchor: Anchor; suggestion: string }): ReactNode {
  if (suggestion === '') return <p className="diff-remark">Suggests deleting {rangeOf(anchor)}</p>;
  return (
    <>
      <p className="diff-remark">Suggests in place of {rangeOf(anchor)}</p>
      <Lines label={`Suggestion for ${placeOf(anchor)}`}>
        {suggestion.split(/\r?\n/).map((text, position) => (
          <DiffLine key={position} line={{ change: 'added', number: anchor.startLine + position, text }} />
        ))}
      </Lines>
    </>
  );
}

/** What a new suggestion starts from. Only the new text can have one. */
export function replacedText(anchor: Anchor): string | undefined {
  if (anchor.side === 'LEFT') return undefined;
  const within = anchor.excerpt.filter((line) => isWithin(anchor, line));
  // The start of a line would delete the rest of it.
  return within.some(({ isCut }) => isCut) ? undefined : within.map((line) => lineOf(line, anchor).text).join('\n');
}

function Lines({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- It scrolls, so keys must reach it.
    <div className="diff-lines" role="group" aria-label={label} tabIndex={0}>
      <table>
        <tbody>{children}</tbody>
      </table>
    </div>
  );
}

function lineOf({ oldLine, newLine, text }: PatchLine, { side }: Anchor): Line {
  return {
    change: oldLine === undefined ? 'added' : newLine === undefined ? 'removed' : 'kept',
    number: (side === 'LEFT' ? (oldLine ?? newLine) : (newLine ?? oldLine)) ?? 0,
    text: text.replace(/\r$/, ''),
  };
}
