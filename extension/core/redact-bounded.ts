import { parseJson } from './json';
import { HIDDEN, NAME, redact } from './redact';
import { head } from './text';

export interface Redaction {
  known: string[];
  /** Of each string. */
  maxCharacters: number;
}

/** More than the longest credential that `redact` knows by its end. */
const MARGIN = 6000;
const LONGEST_JSON = 256 * 1024;
const MOST_ENTRIES = 100;
const DEEPEST = 12;

/** Less of a secret than this says little, and could be an ordinary word. */
const SHORTEST_PIECE = 8;

/** All the names that `redact` knows in text, and those that are telling only as a key. */
const SECRET_KEY = new RegExp(
  `(${NAME}|(pass(word|wd|phrase)|secret|(api|access|private|secret|signing)[ _-]?key)s|credentials?|authorization|cookies?)$|^(_?auth|pass|pwd)$`,
  'i',
);

/** The start of a text, redacted. Where the text is JSON, the values of secret-shaped keys are hidden too. */
export function redactBounded(text: string, redaction: Redaction, depth: number = 0): string {
  const { known, maxCharacters } = redaction;
  const parsed = text.length <= LONGEST_JSON && /^\s*[[{]/.test(text) ? parseJson(text) : undefined;
  if (parsed) return cut(JSON.stringify(redactValue(parsed, redaction, depth + 1)), maxCharacters);
  if (text.length <= maxCharacters + MARGIN) return cut(redactWithPieces(text, known), maxCharacters);
  // Only the start is searched, so its end may hold half a credential.
  const start = redactWithPieces(head(text, maxCharacters + MARGIN), known);
  return `${head(start, Math.max(Math.min(maxCharacters - 1, start.length - MARGIN), 0))}…`;
}

/** A copy of JSON data with each string redacted and bounded, and with its width and depth bounded. */
export function redactValue(value: unknown, redaction: Redaction, depth: number = 0): unknown {
  if (depth > DEEPEST) return '…';
  if (typeof value === 'string') return redactBounded(value, redaction, depth);
  if (typeof value === 'number' && redaction.known.includes(String(value))) return HIDDEN;
  if (typeof value !== 'object' || !value) return value;
  const inner = (each: unknown) => redactValue(each, redaction, depth + 1);
  if (Array.isArray(value))
    return [...value.slice(0, MOST_ENTRIES).map(inner), ...(value.length > MOST_ENTRIES ? ['…'] : [])];
  const entries = Object.entries(value).filter(([, each]) => each !== undefined);
  const kept = entries
    .slice(0, MOST_ENTRIES)
    .map(([key, each]) => [inner(key), SECRET_KEY.test(key) ? HIDDEN : inner(each)]);
  return Object.fromEntries(entries.length > MOST_ENTRIES ? [...kept, ['…', '…']] : kept);
}

/** A text may have been cut before it got here, so the piece of a known secret on either side of an ellipsis goes too. */
function redactWithPieces(text: string, known: string[]): string {
  const secrets = known.flatMap((value) => [value, value.replace(/^\w+ /, '')]);
  // The separators are kept, at the odd places.
  const parts = redact(text, known).split(/(\[?…\]?)/);
  for (let at = 1; at < parts.length; at += 2) {
    for (const secret of secrets) {
      parts[at - 1] = withoutStartOf(secret, parts[at - 1]!);
      parts[at + 1] = withoutEndOf(secret, parts[at + 1]!);
    }
  }
  return parts.join('');
}

function withoutStartOf(secret: string, text: string): string {
  for (let length = Math.min(secret.length, text.length); length >= SHORTEST_PIECE; length--) {
    if (text.endsWith(secret.slice(0, length))) return text.slice(0, -length) + HIDDEN;
  }
  return text;
}

function withoutEndOf(secret: string, text: string): string {
  for (let length = Math.min(secret.length, text.length); length >= SHORTEST_PIECE; length--) {
    if (text.startsWith(secret.slice(-length))) return HIDDEN + text.slice(length);
  }
  return text;
}

function cut(text: string, length: number): string {
  return text.length <= length ? text : `${head(text, length - 1)}…`;
}
