import type { ReactNode } from 'react';

const WORDS: Record<string, string> = { '≈': 'about ', '<': 'under ', '*': ' (partial)' };

/** Gives words to the signs that screen readers skip, or read by their names. */
export function Spoken({ text }: { text: string }): ReactNode {
  return text.split(/([≈<*])/).map((piece, position) =>
    position % 2 === 0 ? (
      piece
    ) : (
      <span key={position} role="img" aria-label={WORDS[piece]}>
        {piece}
      </span>
    ),
  );
}
