import { head, oneLine } from '../text';

export const TITLE_LENGTH: number = 80;

/** Shorter than this, a first sentence is a greeting rather than a subject. */
const SHORTEST_SUBJECT = 20;

/** A chat's title: the first sentence of its first message, without code and markup. No model is asked. */
export function titleFor(message: string): string {
  const start = head(message, 4000);
  const prose = start
    .replace(/^ *```[^]*?(^ *```|(?![^]))/gm, '')
    .replace(/^ *(#{1,6}|>|[-*]) +|`|\*\*/gm, '')
    .trim();
  const end = prose.slice(SHORTEST_SUBJECT).search(/(?<=[.?!])\s|(?<=[。？！])|\n/);
  const subject = end < 0 ? prose : prose.slice(0, SHORTEST_SUBJECT + end);
  return oneLine(subject.replace(/[.:。]$/, '') || start, TITLE_LENGTH) || 'Untitled chat';
}
