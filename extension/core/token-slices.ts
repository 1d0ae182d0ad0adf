import { estimateTokens } from '../../shared/tokens';
import { head } from './text';

/** The longest start of a text within `tokens`. It never splits a character. */
export function startWithin(text: string, tokens: number): string {
  return longestWithin(tokens, text.length, (length) => head(text, length));
}

/** The longest end of a text within `tokens`. It never splits a character. */
export function endWithin(text: string, tokens: number): string {
  return longestWithin(tokens, text.length, (length) => text.slice(characterEnd(text, text.length - length)));
}

/** The position itself, or the next where that lies inside a character. */
export function characterEnd(text: string, position: number): number {
  return (text.codePointAt(position - 1) ?? 0) > 0xffff ? position + 1 : position;
}

function longestWithin(tokens: number, length: number, sliceOf: (length: number) => string): string {
  // A token is three bytes, so it holds three units at most.
  let [fits, tooLong] = [0, Math.min(length, tokens * 3) + 1];
  while (tooLong - fits > 1) {
    const middle = Math.floor((fits + tooLong) / 2);
    if (estimateTokens(sliceOf(middle)) <= tokens) fits = middle;
    else tooLong = middle;
  }
  return sliceOf(fits);
}
