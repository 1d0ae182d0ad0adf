/** Line breaks and ASCII punctuation. A rule of dashes is read as one thing. */
const MARKS = /[-=]+|[\t\n!-/:-@[-`{-~]/g;
const MARK_WEIGHT = 8;

/** The most that is parsed at once: about 500 words, or 450 marks. Marks can cost the parser their count squared. */
export const HEAVIEST: number = 4000;

/** An estimate of the parser's work on a text, in plain characters. */
export function weightOf(text: string): number {
  return text.length + MARK_WEIGHT * (text.match(MARKS)?.length ?? 0);
}
