import { normalizeLineEndings } from '../workspace/lines';
import { keepLineEndings } from './line-endings';

export interface Span {
  start: number;
  end: number;
}

/** Where `search` occurs, whatever the line endings on either side. One span means that there is no other reading. */
export function findSpans(text: string, search: string): Span[] {
  const view = normalizeLineEndings(text);
  const wanted = normalizeLineEndings(search);
  const starts: number[] = [];
  for (let at = view.indexOf(wanted); wanted && at !== -1; at = view.indexOf(wanted, at + wanted.length)) {
    starts.push(at);
  }
  const overlapping = starts.length === 1 ? view.indexOf(wanted, view.indexOf(wanted) + 1) : -1;
  if (overlapping !== -1) starts.push(overlapping);
  const [startOf, endOf] = [offsetsInto(text), offsetsInto(text)];
  return starts.map((at) => ({ start: startOf(at), end: endOf(at + wanted.length) }));
}

/** Splices into the original, so nothing outside the spans changes. A span that overlaps the one before is left. */
export function replaceSpans(text: string, spans: Span[], replacement: string): string {
  const nextEnding = /\r\n|\r|\n|$/g;
  const firstEnding = /\r\n|\r|\n/.exec(text)?.[0];
  let endOfLine: RegExpExecArray | null = null;
  let result = '';
  let copied = 0;
  for (const { start, end } of spans) {
    if (start < copied) continue;
    if (!endOfLine || endOfLine.index < end) {
      nextEnding.lastIndex = end;
      endOfLine = nextEnding.exec(text);
    }
    result += text.slice(copied, start);
    result += keepLineEndings(text.slice(start, end), replacement, endOfLine?.[0] || firstEnding);
    copied = end;
  }
  return result + text.slice(copied);
}

/** Turns rising offsets in the normalised view into offsets in the text. */
function offsetsInto(text: string): (offset: number) => number {
  let pairs = 0;
  let nextPair = text.indexOf('\r\n');
  return (offset) => {
    while (nextPair !== -1 && nextPair - pairs < offset) {
      pairs++;
      nextPair = text.indexOf('\r\n', nextPair + 2);
    }
    return offset + pairs;
  };
}
