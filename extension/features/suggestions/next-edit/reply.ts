import type { Answer } from '../parts';
import type { Excerpt } from './excerpt';
import { isEmpty, narrowed, sameLines, type LineEdit } from './line-edit';

const MAX_LINES = 20;
const FORM = /<old_lines>(.*?)<\/old_lines>\s*<new_lines>(.*?)<\/new_lines>(?=\s*$)/ms;

/** `reason` is a sentence for the output channel, and quotes neither the file nor the reply. */
export type Prediction = { edit: LineEdit } | { reason: string };

export function readReply({ text, isCut }: Answer, excerpt: Excerpt): Prediction {
  const reply = text.replace(/^\s*<think>.*?(<\/think>|$)/s, '').replace(/\r\n?/g, '\n');
  const form = FORM.exec(reply);
  if (!form) {
    if (isCut || /<new_lines>/.test(reply)) return { reason: 'The reply was cut off.' };
    if (/^\W*(none\b|$)/i.test(reply)) return { reason: 'The model proposed no edit.' };
    return { reason: 'The reply was not in the form that was asked for. Try a stronger model.' };
  }
  const [quoted, written] = [linesOf(form[1]!), linesOf(form[2]!)];
  const found = asWholeLines(quoted, written, excerpt) ?? asFragment(quoted, written, excerpt);
  if (!found) return { reason: 'The lines that the model quoted name no place near the cursor.' };
  const edit = narrowed(keepingLineEnds(found));
  if (isEmpty(edit)) return { reason: 'The reply left the text unchanged.' };
  if (Math.max(edit.removed.length, edit.added.length) > MAX_LINES) {
    return { reason: `The edit spans more than ${MAX_LINES} lines.` };
  }
  return { edit };
}

function linesOf(part: string): string[] {
  const lines = part.split('\n');
  if (lines[0]?.trim() === '') lines.shift();
  if (lines.at(-1)?.trim() === '') lines.pop();
  return lines;
}

/** Of several places with these lines, the one nearest to the cursor; the lower one of two as near. */
function asWholeLines(quoted: string[], added: string[], { first, lines, cursorLine }: Excerpt): LineEdit | undefined {
  if (quoted.join('').trim() === '') return undefined;
  const [wanted, present] = [quoted, lines].map((each) => each.map((text) => text.trimEnd()));
  const distance = (start: number) => Math.abs(first + start - cursorLine);
  const [start] = [...lines.keys()]
    .filter((index) => sameLines(present!.slice(index, index + quoted.length), wanted!))
    .toSorted((a, b) => distance(a) - distance(b) || b - a);
  if (start === undefined) return undefined;
  return { line: first + start, removed: lines.slice(start, start + quoted.length), added };
}

/** Models drop the first line's indentation, or quote part of a line. That is enough where it occurs once. */
function asFragment(quoted: string[], written: string[], { first, lines }: Excerpt): LineEdit | undefined {
  const [text, fragment] = [lines.join('\n'), quoted.join('\n').trim()];
  const start = text.indexOf(fragment);
  if (!fragment || start === -1 || text.includes(fragment, start + 1)) return undefined;
  const above = text.slice(0, start).split('\n');
  const [lead, tail] = [above.at(-1)!, text.slice(start + fragment.length).split('\n', 1)[0]!];
  const removed = `${lead}${fragment}${tail}`.split('\n');
  const replaced = `${lead}${reindented(written, quoted, lead).trim()}${tail}`;
  return { line: first + above.length - 1, removed, added: replaced.trim() ? replaced.split('\n') : [] };
}

/** A model that quoted one line without its indentation wrote all the new lines that way. */
function reindented(written: string[], quoted: string[], lead: string): string {
  const lost = quoted.length === 1 && quoted[0] === quoted[0]!.trimStart() ? /^\s*/.exec(lead)![0] : '';
  const hasIt = written.slice(1).every((text) => !text || text.startsWith(lost));
  return written.map((text) => (text && !hasIt ? lost + text : text)).join('\n');
}

/** Models do not copy spaces at the ends of lines, and that is no edit. */
function keepingLineEnds({ line, removed, added }: LineEdit): LineEdit {
  const kept = (text: string, index: number) =>
    [removed[index], removed[index + removed.length - added.length]].find((old) => old?.trimEnd() === text.trimEnd());
  return { line, removed, added: added.map((text, index) => kept(text, index) ?? text) };
}
