import type { Gap } from '../../../core/model';
import { head } from '../../../core/text';
import { normalizeLineEndings } from '../../../core/workspace/lines';
import { holdsSecretText, isLanguageOn, type LanguageSwitches } from '../clearance';

export interface Cell {
  isCode: boolean;
  languageId: string;
  text: string;
}

/** A notebook's other cells, each side nearest first. They are read only as far as the bounds need. */
export interface Neighbours {
  above: Iterable<Cell>;
  below: Iterable<Cell>;
}

export interface Bounds {
  languages: LanguageSwitches;
  maxPrefixCharacters: number;
  maxSuffixCharacters: number;
}

const COMMENT_MARKS: [languages: RegExp, mark: string][] = [
  [/^(java|typescript|c$|cpp|csharp|fsharp|go$|rust|scala|kotlin|swift|php|dart)/, '//'],
  [/sql|^(lua|haskell)$/, '--'],
  [/^(matlab|octave)$/, '%'],
];

/** The text that the model gets. A notebook reads as one script, with its prose in comments. */
export function contextOf(own: Gap, cells: Neighbours | undefined, languageId: string, bounds: Bounds): Gap {
  const { languages, maxPrefixCharacters, maxSuffixCharacters } = bounds;
  const mark = COMMENT_MARKS.find(([pattern]) => pattern.test(languageId))?.[1] ?? '#';
  const border = `\n\n${mark} %%\n`;
  const textOf = ({ isCode, text }: Cell) =>
    isCode || languageId === 'markdown' ? text : text.replace(/^/gm, `${mark} `);
  let { before, after } = own;
  for (const cell of cells?.above ?? []) {
    if (before.length >= maxPrefixCharacters) break;
    if (isSent(cell, languages)) before = textOf(cell) + border + before;
  }
  for (const cell of cells?.below ?? []) {
    if (after.length >= maxSuffixCharacters) break;
    if (isSent(cell, languages)) after += border + textOf(cell);
  }
  return {
    // Half of a character is not valid in a request.
    before: normalizeLineEndings(before.slice(-maxPrefixCharacters).replace(/^[\uDC00-\uDFFF]/, '')),
    after: normalizeLineEndings(head(after, maxSuffixCharacters)),
  };
}

function isSent({ text, languageId }: Cell, languages: LanguageSwitches): boolean {
  return isLanguageOn(languages, languageId) && text.trim() !== '' && !holdsSecretText(text);
}
