import { head } from '../../core/text';

const PART_LENGTH: number = 30_000;

/** Parts end with a line where that is near. Together they are the whole text, and there is at least one. */
export function splitIntoParts(text: string): string[] {
  const parts: string[] = [];
  let rest = text;
  while (rest.length > PART_LENGTH) {
    const most = head(rest, PART_LENGTH);
    const lineEnd = most.lastIndexOf('\n') + 1;
    const part = lineEnd > PART_LENGTH * 0.8 ? most.slice(0, lineEnd) : most;
    parts.push(part);
    rest = rest.slice(part.length);
  }
  return [...parts, rest];
}
