import { indentOf, isBlank } from './indentation';

/** Lines of a snippet between two of its placeholders. The first is never blank. */
export interface Passage {
  lines: string[];
  /** Whether a placeholder stands before it. */
  followsGap: boolean;
  /** The indentation of the placeholder after it, if there is one. */
  gapIndent?: string;
  /** Whether a blank line sets it off from the placeholder before it. */
  isSetOff: boolean;
}

const COMMENT = /^(?:\/\/+|#+|--|;+|%+|'|\{?\/\*+|<!--|\(\*)\s*(.*?)\s*(?:\*+\/\}?|-->|\*\))?$/;
const LEFT_OUT = /\b(existing|rest of|remaining|unchanged|previous|other|same as|omitted)\b/i;
const SAYS_SO =
  /^[([]?(the )?(existing code( here)?|rest of (the |your )?\w+( here)?|(existing|remaining|other|rest of) .* (unchanged|the same))[.)\]]?$/i;

/** Splits a snippet at comments such as "… existing code …". One that the file itself holds is only a comment. */
export function passagesOf(snippet: string[], file: string[]): Passage[] {
  const passages: Passage[] = [];
  let [start, followsGap] = [0, false];
  function close(end: number, gapIndent?: string): void {
    const lines = snippet.slice(start, end);
    const first = lines.findIndex((line) => !isBlank(line));
    const last = lines.findLastIndex((line) => !isBlank(line));
    if (first !== -1)
      passages.push({ lines: lines.slice(first, last + 1), followsGap, gapIndent, isSetOff: first > 0 });
    [start, followsGap] = [end + 1, true];
  }
  for (const [index, line] of snippet.entries()) {
    if (isPlaceholder(line) && !file.some((own) => own.trim() === line.trim())) close(index, indentOf(line));
  }
  close(snippet.length);
  return passages;
}

export function hasGap({ followsGap, gapIndent }: Passage): boolean {
  return followsGap || gapIndent !== undefined;
}

function isPlaceholder(line: string): boolean {
  const text = line.trim().replaceAll('…', '...');
  if (text.length > 120) return false;
  const comment = COMMENT.exec(text)?.[1];
  // Outside a comment, three dots are code in many languages.
  if (comment === undefined) return /^\.{3} .* \.{3}$/.test(text) && LEFT_OUT.test(text);
  const [opens, closes] = [comment.startsWith('...'), comment.endsWith('...')];
  return (opens && closes) || ((opens || closes) && LEFT_OUT.test(comment)) || SAYS_SO.test(comment);
}
