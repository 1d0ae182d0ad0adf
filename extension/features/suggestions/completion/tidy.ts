import type { Gap } from '../../../core/model';
import type { Answer } from '../parts';
import { CURSOR } from './prompt';

/** Further in, an indented fence is an example in a docstring, and tildes underline a title. */
const FENCE_START = /^(?:\s*\n)?([ \t]*)(`{3,}|~{3,})[^\n`]*\n|\n(`{3,})[^\n`]*\n/;
const MARKDOWN_KINDS = /^(markdown|mdx|quarto|rmd|prompt|instructions|chatagent|skill)$/;
/** A line that only ends a block. */
const CLOSING_LINE = /^(?:[\s)\]}>;,]+|<\/[\w.:-]+>\s*|(?:end|fi|done)\s*)$/;
const OPENERS = '([{';
const CLOSERS = ')]}';

/** Makes a reply into the text to insert, which may be empty. All line endings are `\n`. */
export function tidy({ text, isCut }: Answer, { before, after }: Gap, languageId: string): string {
  // The last line of a reply that was cut is a fragment.
  const whole = isCut && text.trim().includes('\n') ? text.slice(0, text.lastIndexOf('\n')) : text;
  const code = withoutFence(whole, languageId).replaceAll(CURSOR, '');
  const fresh = withoutEcho(code, before);
  const line = before.slice(before.lastIndexOf('\n') + 1);
  const [restOfLine = '', ...below] = after.split('\n');
  const fitted = withoutLinesBelow(fresh, line, below);
  const rest = restOfLine.trim();
  if (!rest) return fitted.trimEnd();
  const inserted = withoutRestOfLine(fitted, line, rest);
  return inserted.trim() ? inserted : '';
}

function withoutFence(text: string, languageId: string): string {
  // In Markdown a fence is content, unless it wraps the whole reply and says so.
  if (MARKDOWN_KINDS.test(languageId) && !/^\s*`{3,}(markdown|md)\n/.test(text)) return text;
  const start = FENCE_START.exec(text.trimEnd());
  if (start) {
    const [indentation, fence] = [start[1] ?? '', start[2] ?? start[3]];
    const end = new RegExp(`(?:^|\\n)[ \\t]{0,${indentation.length}}${fence}|${fence}$`);
    return text
      .trimEnd()
      .slice(start.index + start[0].length)
      .split(end, 1)[0]!;
  }
  // The reply ended where its code would have begun.
  if (/(?:^|\n)[ \t]*```\w+\s*$/.test(text)) return '';
  return text.replace(/\s*```\s*$/, '').replace(/^\s*```/, '');
}

/** Drops the start of a reply that repeats the text before the cursor, from a line's or a word's start. */
function withoutEcho(text: string, before: string): string {
  const reply = text.trimStart();
  const lineStart = before.lastIndexOf('\n') + 1;
  const line = before.slice(lineStart);
  for (let start = Math.max(0, before.length - reply.length); start < before.length; start++) {
    if (before[start] !== reply[0] || !reply.startsWith(before.slice(start))) continue;
    const echo = before.slice(start);
    const startsLine = !before.slice(before.lastIndexOf('\n', start) + 1, start).trim();
    const startsWord = start >= lineStart && !/[\w$]/.test(before[start - 1] ?? '');
    const isOnNewLine = start < lineStart || /^\s*\n/.test(text);
    if (isOnNewLine && CLOSING_LINE.test(echo)) continue;
    // One letter, a number or a closing line may well be meant twice.
    if (/[a-z][^]/i.test(echo) ? startsLine || startsWord : startsLine && start >= lineStart && echo.length > 1) {
      return reply.slice(echo.length);
    }
  }
  if (line.trim()) return /[ \t]$/.test(line) ? text.replace(/^[ \t]+/, '') : text;
  return text.startsWith(line) ? text.slice(line.length) : text.replace(/^[ \t]+/, '');
}

/** Cuts a reply where it runs into the lines that follow. Their indentation tells an inner block's end from the outer's. */
function withoutLinesBelow(text: string, line: string, below: string[]): string {
  const following = filled(below);
  const lines = (line + text).split('\n');
  const repeats = (from: number) => {
    const own = filled(lines.slice(from)).slice(0, following.length);
    return own.length > 0 && own.every((each, index) => each === following[index]);
  };
  const cut = lines.findIndex((_, index) => (index > 0 || !line.trim()) && repeats(index));
  return cut < 0 ? text : lines.slice(0, cut).join('\n').slice(line.length);
}

function filled(lines: string[]): string[] {
  return lines.map((line) => line.trimEnd()).filter(Boolean);
}

function withoutRestOfLine(text: string, line: string, rest: string): string {
  const next = rest.charAt(0);
  if (CLOSERS.includes(next)) return upToUnopened(text);
  const firstLine = text.split('\n', 1)[0]!;
  const isInQuotes = '"\'`'.includes(next) && line.split(next).length % 2 === 0;
  if (isInQuotes) return firstLine.split(new RegExp(`(?<!\\\\)${next}`), 1)[0]!;

  const ended = firstLine.trimEnd();
  for (let length = Math.min(ended.length, rest.length); length > 0; length--) {
    const splitsWord = /\w\w/.test(rest.slice(length - 1, length + 1));
    if (!splitsWord && ended.endsWith(rest.slice(0, length))) return ended.slice(0, -length);
  }
  return firstLine;
}

/** Stops at the first bracket that the text closes without having opened it. */
function upToUnopened(text: string): string {
  let depth = 0;
  for (const { 0: token, index } of text.matchAll(/"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|[()[\]{}]/g)) {
    if (OPENERS.includes(token)) depth++;
    else if (CLOSERS.includes(token) && depth-- === 0) return text.slice(0, index);
  }
  return text.trimEnd();
}
