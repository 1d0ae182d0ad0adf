import { head } from '../../core/text';
import type { NetChange } from './net-change';

export const MAX_DIFF_CHARACTERS: number = 30_000;
/** So that one large file leaves room for the rest. */
const MAX_CHARACTERS_AMONG_OTHERS = 8000;
const MAX_LINE_CHARACTERS = 500;

type Diffed = Pick<NetChange, 'path' | 'action' | 'hunks'>;

/** `room` is in characters. Each cut is marked in the text too. */
export function unifiedDiffs(
  changes: Diffed[],
  room: number = MAX_DIFF_CHARACTERS,
): { text: string; isTruncated: boolean } {
  const share = changes.length > 1 ? MAX_CHARACTERS_AMONG_OTHERS : MAX_DIFF_CHARACTERS;
  const advice = changes.length > 1 ? 'Pass its path to see more.' : 'Read the file to see more.';
  const diffs: string[] = [];
  let isTruncated = changes.some(({ hunks }) => hunks.some(({ lines }) => lines.some(isLong)));
  for (const [position, change] of changes.entries()) {
    if (room < 2 * MAX_LINE_CHARACTERS) {
      diffs.push(`[Truncated: the diffs of the last ${changes.length - position} files are left out. Pass a path.]`);
      isTruncated = true;
      break;
    }
    const whole = unifiedDiff(change);
    const most = Math.min(room, share);
    const cut = () => `${whole.slice(0, whole.lastIndexOf('\n', most))}\n[Truncated diff of ${change.path}. ${advice}]`;
    diffs.push(whole.length > most ? cut() : whole);
    isTruncated ||= whole.length > most;
    room -= diffs.at(-1)!.length;
  }
  return { text: diffs.join('\n'), isTruncated };
}

function unifiedDiff({ path, action, hunks }: Diffed): string {
  const body = hunks.flatMap(({ oldStart, newStart, lines }) => {
    const range = (start: number, absent: string) => {
      const count = lines.filter((line) => !line.startsWith(absent)).length;
      return `${count === 0 ? start - 1 : start},${count}`;
    };
    return [`@@ -${range(oldStart, '+')} +${range(newStart, '-')} @@`, ...lines.map(cutLine)];
  });
  const side = (isAbsent: boolean) => (isAbsent ? '/dev/null' : path);
  return [`--- ${side(action === 'create')}`, `+++ ${side(action === 'delete')}`, ...body].join('\n');
}

function cutLine(line: string): string {
  return isLong(line) ? `${head(line, MAX_LINE_CHARACTERS)}[Truncated line]` : line;
}

function isLong(line: string): boolean {
  return line.length > MAX_LINE_CHARACTERS;
}
