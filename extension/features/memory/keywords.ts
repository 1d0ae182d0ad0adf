import { termsOf, termsOfWord, wordsOf } from '../../core/search/terms';

/** They say nothing of a subject, so "yes, please go on" recalls nothing. */
const COMMON = new Set(
  termsOf(
    `about again all also am an and any are as at be been but by can continue could did do does don for from go had has
    have hello hey hi how if in into is it its just let me more my no not now of ok okay on or our please should so some
    than thank that the their them then there these they this to up us was we were what when where which who why will
    with would yes you your`,
  ),
);

const MOST_REMEMBERED_WORDS = 50_000;
/** Most words come again and again, and splitting them is most of the cost of indexing. Emptied after it. */
const remembered = new Map<string, string[]>();

export function keywordsOf(text: string): string[] {
  const keywords: string[] = [];
  for (const word of wordsOf(text)) keywords.push(...keywordsOfWord(word));
  return keywords;
}

export function keywordsOfWord(word: string): string[] {
  let keywords = remembered.get(word);
  if (!keywords) {
    if (remembered.size >= MOST_REMEMBERED_WORDS) forgetWords();
    keywords = termsOfWord(word).filter((term) => !COMMON.has(term));
    remembered.set(word, keywords);
  }
  return keywords;
}

export function forgetWords(): void {
  remembered.clear();
}
