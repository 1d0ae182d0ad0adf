import { keepLineEndings } from '../../core/edits/line-endings';
import { normalizeLineEndings, splitLines } from '../../core/workspace/lines';
import { indentOf, inUnitsOf, isBlank, shift } from './indentation';
import { hasGap, passagesOf, type Passage } from './placeholders';
import { findRestated, restatesWhole, type Region } from './restated-region';

const DEFINITION = /^\s*(@|(async )?def |class )/;
const CLOSER = /^\s*([)\]}]|end\b)/;

/** Counted from 0. */
interface Position {
  line: number;
  character: number;
}

/** A cursor is one that ends where it starts. */
export interface Selection {
  start: Position;
  end: Position;
}

/** A file's text with a snippet in its place. `text` is absent for a new file, and `selection` for one that is not shown. */
export function placeSnippet(text: string | undefined, code: string, selection?: Selection): string {
  const file = normalizeLineEndings(text ?? '').split('\n');
  const passages = passagesOf(inUnitsOf(file, splitLines(code)), file);
  if (passages.length === 0) throw new Error('This block holds no code.');
  if (text?.trim()) return keepLineEndings(text, place(file, passages, selection).join('\n'));
  if (passages.some(hasGap)) throw new Error('This block leaves out existing code, and the file has none.');
  return keepLineEndings(text ?? '', `${normalizeLineEndings(code)}\n`);
}

function place(file: string[], passages: Passage[], selection?: Selection): string[] {
  const only = passages.length === 1 ? passages[0] : undefined;
  if (selection && !isCursor(selection)) {
    if (only && !hasGap(only)) return replace(file, selection, only.lines);
    const { start, end } = selection;
    const after = end.character === 0 ? end.line : end.line + 1;
    const merged = merge(file.slice(start.line, after), passages);
    if (merged) return [...file.slice(0, start.line), ...merged, ...file.slice(after)];
    throw new Error('This block leaves out existing code, and the rest of it does not fit the selection.');
  }
  const merged = merge(file, passages);
  if (merged) return merged;
  if (!only) throw new Error('This block leaves out existing code, and it is not clear where its parts go.');
  if (!hasGap(only) && restatesWhole(file, only.lines))
    return [...only.lines, ...file.slice(file.findLastIndex((line) => !isBlank(line)) + 1)];
  if (selection) return replace(file, selection, only.lines);
  throw new Error(
    'It is not clear where this block goes. Open the file, then place the cursor or select what to replace.',
  );
}

function merge(file: string[], passages: Passage[]): string[] | undefined {
  const pieces: string[][] = [];
  let previous: Region | undefined;
  for (const passage of passages) {
    const region = findRestated(file, passage, previous) ?? besideGap(file, passage, previous);
    if (!region) return undefined;
    pieces.push(file.slice(previous?.end ?? 0, region.start), region.lines);
    previous = region;
  }
  return [...pieces.flat(), ...file.slice(previous?.end)];
}

/** New code before the first placeholder goes to the top, and after the last one to the end of the block that it is in. */
function besideGap(file: string[], passage: Passage, previous?: Region): Region | undefined {
  const indents = previous?.indents ?? ['', ''];
  const lines = shift(passage.lines, ...indents);
  const depth = indentOf(lines[0]!).length;
  if (passage.followsGap === (passage.gapIndent !== undefined) || (!previous && depth > 0)) return undefined;
  if (!passage.followsGap) return { start: 0, end: 0, lines, indents };

  const from = previous?.end ?? 0;
  const isOutside = (line: string) => !isBlank(line) && indentOf(line).length < depth;
  const outside = file.findIndex((line, index) => index >= from && isOutside(line));
  let start = outside === -1 ? file.length : outside;
  while (start > from && isBlank(file[start - 1]!)) start--;
  // What closes the block is in the file already.
  let end = start;
  for (const closer of lines.filter(isOutside)) {
    const next = file.findIndex((line, index) => index >= end && !isBlank(line));
    if (file[next]?.trim() === closer.trim()) end = next + 1;
  }
  return { start, end, lines: passage.isSetOff ? ['', ...lines] : lines, indents };
}

function replace(file: string[], selection: Selection, snippet: string[]): string[] {
  const { start, end } = selection;
  const [first = '', last = ''] = [file[start.line], file[end.line]];
  const [before, after] = [first.slice(0, start.character), last.slice(end.character)];
  const indent = isBlank(first) ? indentNear(file, start.line, DEFINITION.test(snippet[0]!)) : indentOf(first);
  const lines = [...shift(snippet, indentOf(snippet[0]!), indent)];
  const around = (from: number, middle: string[], to: number) => [...file.slice(0, from), ...middle, ...file.slice(to)];

  if (isCursor(selection)) {
    const isAtFileEnd = start.line === file.length - 1 && first === '';
    if (isBlank(first)) return around(start.line, lines, isAtFileEnd ? start.line : start.line + 1);
    if (isBlank(before)) return around(start.line, lines, start.line);
    if (isBlank(after) && /[;{}:]$/.test(before.trim())) {
      const inside = shift(lines, indent, indentNear(file, start.line + 1));
      return around(start.line + 1, inside, start.line + 1);
    }
  }
  if (!isBlank(before)) lines[0] = before + lines[0]!.trimStart();
  // Selecting whole lines takes the last line break with them.
  if (end.line > start.line && end.character === 0) return around(start.line, lines, end.line);
  return around(start.line, [...lines.slice(0, -1), lines.at(-1) + after], end.line + 1);
}

/** For a new line here: the deeper of its neighbours'. Where nothing closes a block, a definition joins what follows. */
function indentNear(file: string[], line: number, isDefinition = false): string {
  const neighbours = [
    file.slice(0, line).findLast((each) => !isBlank(each)),
    file.slice(line).find((each) => !isBlank(each)),
  ];
  const [above = '', below = ''] = neighbours.map((each) => indentOf(each ?? ''));
  if (isDefinition && !CLOSER.test(neighbours[1] ?? '')) return below;
  return above.length > below.length ? above : below;
}

function isCursor({ start, end }: Selection): boolean {
  return start.line === end.line && start.character === end.character;
}
