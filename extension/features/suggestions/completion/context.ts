import type { Gap } from '../../../core/model';
import { head } from '../../../core/text';
import { normalizeLineEndings } from '../../../core/workspace/lines';
import { isLikelySecret, SECRET_MARKS } from '../../../core/workspace/secrets';

export interface Cell {
  isCode: boolean;
  text: string;
}

/** A notebook's other cells, each side nearest first. They are read only as far as the bounds need. */
export interface Neighbours {
  above: Iterable<Cell>;
  below: Iterable<Cell>;
}

export interface Bounds {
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
  const { maxPrefixCharacters, maxSuffixCharacters } = bounds;
  const mark = COMMENT_MARKS.find(([languages]) => languages.test(languageId))?.[1] ?? '#';
  const border = `\n\n${mark} %%\n`;
  const textOf = ({ isCode, text }: Cell) =>
    isCode || languageId === 'markdown' ? text : text.replace(/^/gm, `${mark} `);
  let { before, after } = own;
  for (const cell of cells?.above ?? []) {
    if (before.length >= maxPrefixCharacters) break;
    if (isUseful(cell)) before = textOf(cell) + border + before;
  }
  for (const cell of cells?.below ?? []) {
    if (after.length >= maxSuffixCharacters) break;
    if (isUseful(cell)) after += border + textOf(cell);
  }
  return {
    // Half of a character is not valid in a request.
    before: normalizeLineEndings(before.slice(-maxPrefixCharacters).replace(/^[\uDC00-\uDFFF]/, '')),
    after: normalizeLineEndings(head(after, maxSuffixCharacters)),
  };
}

function isUseful({ text }: Cell): boolean {
  return text.trim() !== '' && !holdsSecretText(text);
}

/** Anywhere in a text, not only at its start. */
export function holdsSecretText(text: string): boolean {
  if (/-----END [A-Z ]{0,20}PRIVATE KEY/.test(text)) return true;
  return SECRET_MARKS.some((mark) => {
    for (let at = text.indexOf(mark); at >= 0; at = text.indexOf(mark, at + 1)) {
      if (isLikelySecret('', text.slice(Math.max(0, at - 50), at + 1000))) return true;
    }
    return false;
  });
}
