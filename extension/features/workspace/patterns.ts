import type { RE2JS } from 're2js';
import { messageOf } from '../../../shared/errors';
import { escapeRegExp } from '../../../shared/literal-text';
import { BEYOND_ASCII, needlesOfRegex, needlesOfText, type Needles } from './needles';

// A model's patterns run on RE2, in time linear in the text. JavaScript's own engine can backtrack for hours.

/** With the bound on a line's length, this bounds the longest step between two chances to stop. */
const MAX_PROGRAM_SIZE = 1000;
const MAX_REGEX_LINE_CHARACTERS = 10_000;
/** Plain text can cost its length at every position of a line. */
const MAX_LITERAL_STEPS = 100_000_000;

export interface LinePattern {
  /** Where the first match starts, or -1. */
  find(line: string): number;
  /** How much of a line `find` may be given. */
  maxLength: number;
  needles?: Needles;
}

export function literalPattern(text: string, caseSensitive: boolean): LinePattern {
  const expression = new RegExp(escapeRegExp(text), caseSensitive ? '' : 'i');
  return {
    find: (line) => line.search(expression),
    maxLength: Math.floor(MAX_LITERAL_STEPS / text.length),
    needles: needlesOfText(text, caseSensitive),
  };
}

export async function regexPattern(source: string, caseSensitive: boolean): Promise<LinePattern> {
  const expression = await compile(caseSensitive ? source : `(?i)${source}`).catch((error) => {
    throw new Error(
      `Invalid regular expression (${messageOf(error)}). Lookaround and backreferences are not supported. ` +
        'To search for plain text, leave out regex.',
    );
  });
  return {
    find(line) {
      const matcher = expression.test(line) && expression.matcher(line);
      return matcher && matcher.find() ? matcher.start() : -1;
    },
    maxLength: MAX_REGEX_LINE_CHARACTERS,
    needles: needlesOfRegex(source, caseSensitive),
  };
}

/** Rules out most texts at a glance. */
export function needleFinder(needles: Needles | undefined): RegExp {
  if (!needles) return /(?:)/;
  // Spelled out, because the `u` flag would make the search several times slower.
  const folded = (text: string) => escapeRegExp(text).replace(/k/gi, '[k\u212A]').replace(/s/gi, '[s\u017F]');
  const sources = needles.texts.map((text) =>
    text === BEYOND_ASCII ? '[\\u0080-\\uFFFF]' : needles.ignoresCase ? folded(text) : escapeRegExp(text),
  );
  return new RegExp(sources.join('|'), needles.ignoresCase ? 'i' : '');
}

/** A glob without a slash matches a name at any depth. */
export async function globPattern(glob: string): Promise<(path: string) => boolean> {
  const source = glob.replace(/\*\*\/|\*\*|\[[^\]/]+\]|\{[^{}]*\}|[^]/g, translateGlob);
  const expression = await compile(glob.includes('/') ? source : `(?:.*/)?${source}`).catch((error) => {
    throw new Error(`Invalid glob (${messageOf(error)}). Use one such as "*.ts" or "src/**/*.{js,json}".`);
  });
  return (path) => expression.testExact(path);
}

function translateGlob(token: string): string {
  if (token === '**/') return '(?:.*/)?';
  if (token === '**') return '.*';
  if (token === '*') return '[^/]*';
  if (token === '?') return '[^/]';
  if (token.length === 1) return escapeRegExp(token);
  // Brackets are also common in real names, as in `pages/[id].tsx`.
  if (token.startsWith('[')) return `(?:${token.replace(/^\[!/, '[^')}|${escapeRegExp(token)})`;
  const choices = token.slice(1, -1).split(',');
  return `(?:${choices.map((choice) => choice.replace(/\*\*\/|\*\*|[^]/g, translateGlob)).join('|')})`;
}

async function compile(source: string): Promise<RE2JS> {
  const engine = await import('re2js');
  const expression = engine.RE2JS.compile(source);
  if (expression.programSize() > MAX_PROGRAM_SIZE) throw new Error('it is too complex');
  return expression;
}
