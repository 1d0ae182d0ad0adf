import { head } from './text';

const LINE_CHARACTERS: number = 2000;
const LINE_END_CHARACTERS = 400;

/* oxlint-disable no-control-regex */
/** Moving to the first column draws over the line, as a carriage return does. */
const TO_LINE_START = /\x1b\[[01]?G/g;
const ESCAPES = /\x1b(?:\[[0-?]*[ -/]*(?:[@-~]|$)|[\]P^_][^\x07\x1b]*(?:\x07|\x1b\\)?|[ -/]*[0-~]?)/g;
const CONTROLS = /[\x00-\x07\x0b\x0c\x0e-\x1f\x7f]/g;
const ANY_CONTROL = /[\x00-\x08\x0b-\x1f\x7f]/;
/* oxlint-enable no-control-regex */

/** What a terminal would leave of one line of output: its last frame, without colours. */
export function visibleLine(line: string): string {
  return ANY_CONTROL.test(line) ? lastFrame(line) : line;
}

/** The same, no longer than the cap. */
export function readableLine(line: string): string {
  const text = visibleLine(line);
  if (text.length <= LINE_CHARACTERS) return text;
  const start = head(text, LINE_CHARACTERS - LINE_END_CHARACTERS);
  const end = lastCharacters(text, LINE_END_CHARACTERS);
  return `${start}[… ${text.length - start.length - end.length} characters left out …]${end}`;
}

/** The last `length` UTF-16 units of a text, less one where that would split a character. */
export function lastCharacters(text: string, length: number): string {
  return text.slice(Math.max(text.length - length, 0)).replace(/^[\uDC00-\uDFFF]/, '');
}

function lastFrame(line: string): string {
  const frames = line.replace(TO_LINE_START, '\r').replace(ESCAPES, '').replace(CONTROLS, '').split('\r');
  return withoutErased(frames.findLast((frame) => frame.trim()) ?? frames[0] ?? '');
}

function withoutErased(text: string): string {
  if (!text.includes('\b')) return text;
  const kept: string[] = [];
  for (const character of text) {
    if (character === '\b') kept.pop();
    else kept.push(character);
  }
  return kept.join('');
}
