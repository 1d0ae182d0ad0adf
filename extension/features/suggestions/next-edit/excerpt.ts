const LINES_ABOVE = 40;
const LINES_BELOW = 80;
const MAX_CHARACTERS = 4000;
const MAX_LINE_CHARACTERS = 1000;

/** The whole lines around the cursor that the model sees, and may change. */
export interface Excerpt {
  first: number;
  lines: string[];
  cursorLine: number;
}

/** Grows twice as fast downwards, where work tends to go on. Undefined when the cursor's own line is too long. */
export function excerptAround(lines: readonly string[], cursorLine: number): Excerpt | undefined {
  let room = MAX_CHARACTERS;
  const take = (line: number): boolean => {
    const size = (lines[line]?.length ?? Infinity) + 1;
    if (size > Math.min(room, MAX_LINE_CHARACTERS)) return false;
    room -= size;
    return true;
  };
  if (!take(cursorLine)) return undefined;
  let [first, last] = [cursorLine, cursorLine];
  for (let step = 0; step < LINES_BELOW; step++) {
    if (take(last + 1)) last++;
    if (step % (LINES_BELOW / LINES_ABOVE) === 0 && take(first - 1)) first--;
  }
  return { first, lines: lines.slice(first, last + 1), cursorLine };
}
