/** The first `length` UTF-16 units of a text, less one where that would split a character. */
export function head(text: string, length: number): string {
  const splitsPair = /[\uD800-\uDBFF]/.test(text.charAt(length - 1));
  return text.slice(0, splitsPair ? length - 1 : length);
}

/** The same, with an ellipsis after it where there was more. */
export function clipped(text: string, length: number): string {
  return text.length > length ? `${head(text, length)}…` : text;
}

/** A text as one line of at most `length` units, with an ellipsis where it was cut. */
export function oneLine(text: string, length: number): string {
  const line = head(text.trim(), length * 8).replace(/\s+/g, ' ');
  return line.length <= length ? line : `${head(line, length - 1).trimEnd()}…`;
}
