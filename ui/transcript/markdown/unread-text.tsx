import type { ReactNode } from 'react';

const PART_LENGTH = 2000;
const CHARACTERS_PER_LINE = 70;

/** Holds the place of text that has yet to be parsed. The browser lays out only the parts that are on screen. */
export function UnreadText({ text }: { text: string }): ReactNode {
  const count = Math.ceil(text.length / PART_LENGTH);
  // Counted from the end, so that only the first part changes as the text is read.
  return Array.from({ length: count }, (_, position) => {
    const fromEnd = count - position;
    const end = text.length - (fromEnd - 1) * PART_LENGTH;
    const part = text.slice(Math.max(end - PART_LENGTH, 0), end);
    const lines = part.split('\n').length + Math.floor(part.length / CHARACTERS_PER_LINE / 2);
    return (
      <div key={fromEnd} className="markdown-unread" style={{ containIntrinsicHeight: `${lines}lh` }}>
        {part}
      </div>
    );
  });
}
