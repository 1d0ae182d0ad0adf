import type { Place, TextChange } from '../line-edit';

export function change(
  line: number,
  character: number,
  endLine: number,
  endCharacter: number,
  text: string,
): TextChange {
  return { range: { start: { line, character }, end: { line: endLine, character: endCharacter } }, text };
}

export function applied(before: string, { range, text }: TextChange): string {
  const lines = before.split('\n');
  const offsetOf = ({ line, character }: Place) => lines.slice(0, line).join('').length + line + character;
  return before.slice(0, offsetOf(range.start)) + text + before.slice(offsetOf(range.end));
}

/** A reply in the form that the prompt asks for. */
export function replacing(quoted: string, written: string): string {
  return `<old_lines>\n${quoted}\n</old_lines>\n<new_lines>\n${written && `${written}\n`}</new_lines>`;
}
