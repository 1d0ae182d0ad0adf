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
const SAYS_SO = [
  /^(keep )?(the |your )?(existing|remaining|previous) (code|logic|implementation|content)( (goes )?here)?$/i,
  /^rest of (the |your )?\w+( (goes )?here| remains)?$/i,
  /^(existing|remaining|other|rest of) .* (unchanged|the same|as before|as is)$/i,
  /^((code )?(unchanged|omitted)( code| for brevity)?|same as before)$/i,
];
/** A body or a last comment on a line of code. */
const WITHIN_LINE = /\{\s*(\.{3}|\/\*.*\*\/)\s*\}[;,)]*$|\s((?:\/\/|#) .*\.{3}.*)$/;

/** Splits a snippet at comments such as "… existing code …". One that the file has in that place is only a comment. */
export function passagesOf(snippet: string[], file: string[]): Passage[] {
  const passages: Passage[] = [];
  const hasCode = !file.every(isBlank);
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
    const isGap = isPlaceholder(line) || (hasCode && isDots(line) && !isStub(snippet, index, file));
    if (isGap && !isOwn(snippet, index, file)) close(index, indentOf(line));
    else if (leavesOutWithin(line) && hasCode && !holds(file, line)) {
      throw new Error(`This block leaves out code within a line, so it cannot be applied: ${line.trim()}`);
    }
  }
  close(snippet.length);
  return passages;
}

export function hasGap({ followsGap, gapIndent }: Passage): boolean {
  return followsGap || gapIndent !== undefined;
}

function isPlaceholder(line: string): boolean {
  const text = textOf(line);
  if (text.length > 120) return false;
  const comment = COMMENT.exec(text)?.[1]?.replace(/^[([](.*)[)\]]$/, '$1');
  if (comment === undefined) return /^\.{3} .* \.{3}$/.test(text) && LEFT_OUT.test(text);
  const [opens, closes] = [comment.startsWith('...'), comment.endsWith('...')];
  if ((opens && closes) || ((opens || closes) && LEFT_OUT.test(comment))) return true;
  return SAYS_SO.some((wording) => wording.test(comment.replace(/\.$/, '')));
}

/** Alone, or at the start of a comment. In a new file they are a template's. */
function isDots(line: string): boolean {
  const text = textOf(line);
  return text === '...' || (text.length <= 120 && /^\.{3} /.test(COMMENT.exec(text)?.[1] ?? ''));
}

function leavesOutWithin(line: string): boolean {
  const text = textOf(line);
  const [, body, comment] = (text.length <= 300 && !/^(\/[/*]|[#*])/.test(text) && WITHIN_LINE.exec(text)) || [];
  if (body) return body === '...' || isPlaceholder(body);
  return comment !== undefined && isPlaceholder(comment) && LEFT_OUT.test(comment);
}

/** Three dots are code as the body of something new in Python. */
function isStub(snippet: string[], index: number, file: string[]): boolean {
  const depth = indentOf(snippet[index]!).length;
  const header = snippet.slice(0, index).findLast((line) => !isBlank(line) && indentOf(line).length < depth) ?? '';
  return header.trimEnd().endsWith(':') && !holds(file, header);
}

/** Whether the file has this line beside the same neighbour. */
function isOwn(snippet: string[], index: number, file: string[]): boolean {
  const isShared = (at: number, step: number) => file[at + step]?.trim() === snippet[index + step]?.trim();
  const steps = [-1, 1].filter((step) => /\w/.test(snippet[index + step] ?? ''));
  return file.some((_, at) => isShared(at, 0) && steps.some((step) => isShared(at, step)));
}

function holds(file: string[], line: string): boolean {
  return file.some((own) => own.trim() === line.trim());
}

function textOf(line: string): string {
  return line.trim().replaceAll('…', '...');
}
