/** Stands for any character outside ASCII, whose bytes depend on the file's encoding. */
export const BEYOND_ASCII: string = '\u0080';
const SHORTEST_GOOD_NEEDLE = 3;

/** Pieces of ASCII, at least one of which is in every line that matches. */
export interface Needles {
  texts: string[];
  ignoresCase: boolean;
}

/** One element of an expression: a character that stands for itself, a group's needles, or anything else. */
interface Atom {
  character?: string;
  texts?: string[];
  repeats?: boolean;
}

const FLAGS = /^\(\?[a-zA-Z-]*\)$/;
const TOKEN = new RegExp(
  [
    /\\(?:[pPx]\{[^}]*\}|[pP].|x..|\d+|.)/,
    /\[\^?\]?(?:\[:\^?\w+:\]|\\.|[^\]])*\]/,
    /\(\?(?:[a-zA-Z-]*[:)]|P?<\w+>)/,
    /\{\d+(?:,\d*)?\}/,
    /./,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gsu',
);

export function needlesOfText(text: string, caseSensitive: boolean): Needles | undefined {
  const needle = needleIn(text);
  return needle ? { texts: [needle], ignoresCase: !caseSensitive } : undefined;
}

/** For a valid RE2 expression. Undefined when a match need hold no particular text. */
export function needlesOfRegex(source: string, caseSensitive: boolean): Needles | undefined {
  if (source.includes('\\Q')) return undefined;
  const texts = readChoices((source.match(TOKEN) ?? []).filter((token) => !FLAGS.test(token)));
  return texts && { texts, ignoresCase: !caseSensitive || /\(\?[a-zA-Z]*i/.test(source) };
}

/** Takes tokens up to the end of the group. */
function readChoices(tokens: string[]): string[] | undefined {
  let atoms: Atom[] = [];
  const choices = [atoms];
  for (let token = tokens.shift(); token && token !== ')'; token = tokens.shift()) {
    if (token === '|') choices.push((atoms = []));
    else if (token.startsWith('(')) atoms.push({ texts: readChoices(tokens) });
    else if (token === '+') atoms.push({ ...atoms.pop(), repeats: true });
    else if (/^(?:[*?]$|\{\d)/.test(token)) atoms.splice(-1, 1, {});
    else atoms.push({ character: /^(?:\\([^\w])|([^\\[.^$]))$/su.exec(token)?.slice(1).join('') });
  }
  const needles = choices.map(bestIn);
  return needles.every((texts) => texts !== undefined) ? needles.flat() : undefined;
}

function bestIn(atoms: Atom[]): string[] | undefined {
  const runs = atoms.map(({ character = '\n', repeats }) => (repeats ? `${character}\n` : character)).join('');
  const candidates = [[needleIn(runs)], ...atoms.map(({ texts = [''] }) => texts)];
  const worth = (texts: string[]) => Math.min(...texts.map(({ length }) => length));
  return candidates.filter((texts) => worth(texts) > 0).toSorted((a, b) => worth(b) - worth(a))[0];
}

function needleIn(text: string): string {
  const longest = text.split(/[^ -~]/).reduce((best, run) => (run.length > best.length ? run : best));
  // The long s and the Kelvin sign match ASCII letters when case is ignored.
  const needsMoreThanAscii = /[\u0080-\u017E\u0180-\u2129\u212B-\uFFFF]/.test(text);
  return longest.length < SHORTEST_GOOD_NEEDLE && needsMoreThanAscii ? BEYOND_ASCII : longest;
}
