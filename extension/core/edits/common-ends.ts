/** How many items two sequences share at their start, and how many of the rest at their end. */
export function commonEnds(a: string[], b: string[]): { leading: number; trailing: number } {
  const shorter = Math.min(a.length, b.length);
  let leading = 0;
  while (leading < shorter && a[leading] === b[leading]) leading++;
  let trailing = 0;
  while (leading + trailing < shorter && a.at(-1 - trailing) === b.at(-1 - trailing)) trailing++;
  return { leading, trailing };
}
