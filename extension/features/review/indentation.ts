export function indentOf(line: string): string {
  return /^[ \t]*/.exec(line)![0];
}

export function isBlank(line: string): boolean {
  return line.trim() === '';
}

/** Writes the snippet's levels of indentation as the file writes its own. */
export function inUnitsOf(file: string[], snippet: string[]): string[] {
  const [from, to] = [unitOf(snippet), unitOf(file)];
  if (!from || !to || from === to) return snippet;
  const levels = new RegExp(`^(?:${from})+`);
  return snippet.map((line) => line.replace(levels, (indent) => to.repeat(indent.length / from.length)));
}

/** Moves lines sideways, so that one indented by `from` comes to be indented by `to`. */
export function shift(lines: string[], from: string, to: string): string[] {
  if (from === to) return lines;
  return lines.map((line) => {
    if (isBlank(line)) return '';
    if (line.startsWith(from)) return to + line.slice(from.length);
    return to.slice(0, Math.max(to.length - from.length + indentOf(line).length, 0)) + line.trimStart();
  });
}

/** The commonest step inwards. A single space only lines up a comment. */
function unitOf(lines: string[]): string | undefined {
  const indents = lines.filter((line) => !isBlank(line)).map(indentOf);
  const counts = new Map<string, number>();
  for (const [index, indent] of indents.entries()) {
    const before = indents[index - 1] ?? indent;
    const step = indent.startsWith(before) ? indent.slice(before.length) : '';
    if (/^(\t| {2,8})$/.test(step)) counts.set(step, (counts.get(step) ?? 0) + 1);
  }
  return [...counts].sort(([a, aCount], [b, bCount]) => bCount - aCount || a.length - b.length)[0]?.[0];
}
