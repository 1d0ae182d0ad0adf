import { parseJson } from './json';
import { HIDDEN, redact } from './redact';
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

const SECRET_KEY =
  /(pass(word|wd|phrase)s?|secrets?|token|credentials?|authorization|cookies?|(api|access|private|secret|signing)[ _-]?keys?)$|^(auth|pass|pwd)$/i;

/** The start of a text, redacted. Where the text is JSON, the values of secret-shaped keys are hidden too. */
export function redactBounded(text: string, redaction: Redaction, depth: number = 0): string {
  const { known, maxCharacters } = redaction;
  const parsed = text.length <= LONGEST_JSON && /^\s*[[{]/.test(text) ? parseJson(text) : undefined;
  if (parsed) return cut(JSON.stringify(redactValue(parsed, redaction, depth + 1)), maxCharacters);
  if (text.length <= maxCharacters + MARGIN) return cut(redact(text, known), maxCharacters);
  // Only the start is searched, so its end may hold half a credential.
  const start = redact(head(text, maxCharacters + MARGIN), known);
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

function cut(text: string, length: number): string {
  return text.length <= length ? text : `${head(text, length - 1)}…`;
}
