import { fencedLike } from '../../core/agent/stored-results';
import { characterEnd, startWithin } from '../../core/token-slices';
import type { Snapshot } from './snapshots';

const EXCERPT_CHARACTERS = 2048;

/** From `start` up to, and not including, `end`. */
export interface Range {
  start: number;
  end: number;
}

/** An offset inside a character takes in that character, and an end inside one leaves it for the next page. */
export function pageOf(text: string, offset: number, limit: number, cap: number): Range {
  const start = characterStart(text, offset);
  const wanted = Math.max(characterStart(text, Math.min(offset + limit, text.length)), characterEnd(text, start + 1));
  return { start, end: start + startWithin(text.slice(start, wanted), cap).length };
}

/** A third of the room that the match leaves goes before it. */
export function excerptAround(text: string, match: Range, cap: number): Range {
  // One unit takes at most one token.
  const spare = Math.min(EXCERPT_CHARACTERS, cap) - (match.end - match.start);
  const before = characterEnd(text, Math.max(match.start - Math.max(Math.floor(spare / 3), 0), 0));
  return pageOf(text, before, EXCERPT_CHARACTERS, cap);
}

/** One line of JSON that says where the text is from, then the text as it is. */
export function quote({ reference, digest, text }: Snapshot, { start, end }: Range, facts: object): string {
  const complete = start === 0 && end === text.length;
  const about = { ref: reference, sha256: digest, characters: text.length, start, end, complete, ...facts };
  return `${JSON.stringify(about)}\n${complete ? text : fencedLike(text, text.slice(start, end))}`;
}

function characterStart(text: string, position: number): number {
  return characterEnd(text, position) === position ? position : position - 1;
}
