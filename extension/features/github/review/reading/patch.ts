import type { PatchLine, Side } from '../../../../../shared/github-review';
import { sha256 } from '../../../../core/hash';
import { head } from '../../../../core/text';

const LONGEST_LINE = 1000;
const HEADER = /^@@ -(\d+)(?:,\d+)? \+(\d+)(?:,\d+)? @@/;

export interface Hunk {
  /** The SHA-256 of its file's path, a line feed, and its exact text from the header on. */
  digest: string;
  header: string;
  lines: PatchLine[];
}

export function hunksOf(path: string, patch: string): Promise<Hunk[]> {
  // With the `m` flag, a lone carriage return or U+2028 within a line would start a hunk too.
  const texts = patch.split(/\n(?=@@ )/).filter((text) => HEADER.test(text));
  return Promise.all(texts.map(async (text) => ({ digest: await sha256(`${path}\n${text}`), ...parseHunk(text) })));
}

function parseHunk(hunk: string): Omit<Hunk, 'digest'> {
  const [header = '', ...rest] = hunk.split('\n');
  const starts = HEADER.exec(header)!;
  let [oldLine, newLine] = [Number(starts[1]), Number(starts[2])];
  const lines = rest
    .filter((line) => /^[ +-]/.test(line))
    .map((line) => ({
      oldLine: line.startsWith('+') ? undefined : oldLine++,
      newLine: line.startsWith('-') ? undefined : newLine++,
      ...shortened(line.slice(1).replace(/\r$/, '')),
    }));
  return { header: header.trimEnd(), lines };
}

function shortened(text: string): Pick<PatchLine, 'text' | 'isCut'> {
  const kept = head(text, LONGEST_LINE);
  return kept === text ? { text } : { text: `${kept}… [${text.length - kept.length} more characters]`, isCut: true };
}

export function numberOn(side: Side, { oldLine, newLine }: PatchLine): number | undefined {
  return side === 'LEFT' ? oldLine : newLine;
}

/** As it is in a diff, with its sign. */
export function signed({ oldLine, newLine, text }: PatchLine): string {
  if (oldLine === undefined) return `+${text}`;
  return newLine === undefined ? `-${text}` : ` ${text}`;
}

/** Led by the side and the number that a comment on it takes. */
export function numbered(line: PatchLine): string {
  return `${line.newLine === undefined ? `L${line.oldLine}` : `R${line.newLine}`} ${signed(line)}`;
}
