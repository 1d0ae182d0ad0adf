const WORD = /[\p{L}\p{N}\p{M}_]+/gu;
/** An acronym with its plural, capitals, a word, or digits: `parseHTTPUrls2` has four parts. */
const PART = /\p{Lu}{2,}s(?!\p{Ll})|\p{Lu}+(?!\p{Ll})|\p{Lu}?[\p{Ll}\p{Lo}\p{Lm}\p{Lt}\p{M}]+|\p{N}+/gu;
const UNSPACED_SCRIPT = /([\p{sc=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Hangul}\p{sc=Thai}]+)/u;
/** Anything longer is data, such as a key or base64. */
const MAX_WORD_LENGTH = 64;

/**
 * What a text is indexed or searched by, in order and with repeats. An identifier gives itself and its parts, so
 * `getUserNames`, `get_user_name` and "user name" find each other. It serves as MiniSearch's `tokenize`.
 */
export function termsOf(text: string): string[] {
  return wordsOf(text).flatMap(termsOfWord);
}

export function wordsOf(text: string): string[] {
  return text.match(WORD) ?? [];
}

/** The whole word comes first. */
export function termsOfWord(word: string): string[] {
  const runs = word.normalize().split(UNSPACED_SCRIPT);
  return runs.flatMap((run, index) => (index % 2 ? pairsOf(run) : termsOfIdentifier(run)));
}

function termsOfIdentifier(identifier: string): string[] {
  if (identifier.length > MAX_WORD_LENGTH) return [];
  const parts = (identifier.match(PART) ?? []).map((part) => part.toLowerCase());
  const terms = parts.length > 1 ? [parts.join(''), ...parts] : parts;
  return terms.filter((term) => term.length > 1).map(singular);
}

/** Words are not set apart in these scripts, so every two neighbours make a term. */
function pairsOf(run: string): string[] {
  const characters = [...run];
  return characters.length === 1 ? characters : characters.slice(1).map((second, index) => characters[index] + second);
}

/** Only has to give both forms the same term: `cache` and `caches` both become `cach`. */
function singular(term: string): string {
  if (term.length < 4) return term;
  return term
    .replace(/(?<![su])s$/, '')
    .replace(/(?<=..)ie$/, 'y')
    .replace(/(?<=.(?:ch|sh|ss|us|x))e$/, '');
}
