/** How many items two sequences share at their start, and how many of the rest at their end. */
export function commonEnds(a: string[], b: string[]): { leading: number; trailing: number } {
  const shorter = Math.min(a.length, b.length);
  let leading = 0;
  while (leading < shorter && a[leading] === b[leading]) leading++;
  let trailing = 0;
  while (leading + trailing < shorter && a.at(-1 - trailing) === b.at(-1 - trailing)) trailing++;
  return { leading, trailing };
}

/** The one replacement of whole lines, by offsets in `before`, that turns it into `after`. */
export function changedLines(before: string, after: string): { start: number; end: number; text: string } {
  const [oldLines, newLines] = [before.split(/(?<=\n)/), after.split(/(?<=\n)/)];
  const { leading, trailing } = commonEnds(oldLines, newLines);
  const start = oldLines.slice(0, leading).join('').length;
  const kept = oldLines.slice(oldLines.length - trailing).join('').length;
  return { start, end: before.length - kept, text: after.slice(start, after.length - kept) };
}
