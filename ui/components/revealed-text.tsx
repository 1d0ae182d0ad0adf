import { Fragment, type ReactNode } from 'react';
import './revealed-text.css';

/** Controls, direction overrides, zero-width characters and unusual spaces: all but the tab and the plain space. */
const UNSEEN = /(?![\t ])([\p{Cc}\p{Cf}\p{Z}\p{Default_Ignorable_Code_Point}])/u;

/** Text with every character that could hide or reorder code spelled out as its code point. */
export function RevealedText({ text }: { text: string }): ReactNode {
  // Splitting on a pattern with one group leaves its matches at the odd positions.
  return text.split(UNSEEN).map((piece, position) =>
    position % 2 === 0 ? (
      piece
    ) : (
      <span key={position} className="unseen-character" title="An invisible character">
        U+{piece.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}
      </span>
    ),
  );
}

/** The same with its line breaks kept, for a parent that shows white space as it is. */
export function RevealedLines({ text }: { text: string }): ReactNode {
  return text.split(/\r?\n/).map((line, position) => (
    <Fragment key={position}>
      {position > 0 && '\n'}
      <RevealedText text={line} />
    </Fragment>
  ));
}
