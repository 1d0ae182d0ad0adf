/**
 * Whether the caret is on the box's first or last line as drawn, so that a wrapped paragraph counts as several.
 * `mirror` holds the same text, laid out the same way, and one more character.
 */
export function isCaretOnLine(edge: 'first' | 'last', box: HTMLTextAreaElement, mirror: Node): boolean {
  const { value, selectionStart: caret, selectionEnd } = box;
  const [from, to] = edge === 'first' ? [0, caret] : [caret, value.length];
  if (caret !== selectionEnd || value.slice(from, to).includes('\n')) return false;
  const [one, other] = [measureCharacter(mirror, from), measureCharacter(mirror, to)];
  return other.top - one.top <= one.height / 2;
}

function measureCharacter(text: Node, offset: number): DOMRect {
  const range = document.createRange();
  range.setStart(text, offset);
  range.setEnd(text, offset + 1);
  return range.getBoundingClientRect();
}
