import { diffTexts } from '../../core/edits/hunks';
import { oneLine } from '../../core/text';
import type { ToolContext } from '../../core/tool';
import { splitLines } from '../../core/workspace/lines';

const MANY_LINES = 10;
const MAX_COMMENT_CHARACTERS = 200;

const COMMENT = /^(\/\/|\/\*|\{\s?\/\*|\*|#|--|;|%|<!--|\(|\[|\.\.\.|…)/;
const STANDS_FOR_MORE = [
  // Not a spread, as in `...options`.
  /^\W*(\.\.\.|…)(\s|$)/,
  /\b(unchanged|omitted|unmodified|for brevity|as before|no changes?|(remains?|stays?) the same)\b/i,
  /\b(rest|remainder) of\b/i,
  /\b(existing|previous|original|remaining|other) (code|content|lines|methods|functions|implementation|imports|tests)\b/i,
];

/** Makes the call ask when a text loses many lines and gains a comment such as "// rest unchanged". */
export function cautionOfPlaceholder({ caution }: ToolContext, path: string, before: string, after: string): void {
  const trimmedLines = (text: string) => splitLines(text).map((line) => line.trim());
  const comments = trimmedLines(after).filter(isPlaceholder);
  if (comments.length === 0) return;
  const known = new Set(trimmedLines(before));
  const comment = comments.find((line) => !known.has(line));
  if (comment === undefined) return;
  const { removed } = diffTexts(before, after);
  if (removed >= MANY_LINES) {
    caution(`${path} loses ${removed} lines, and “${oneLine(comment, 60)}” looks like a placeholder for them.`);
  }
}

function isPlaceholder(line: string): boolean {
  if (line.length > MAX_COMMENT_CHARACTERS || !COMMENT.test(line)) return false;
  return STANDS_FOR_MORE.some((pattern) => pattern.test(line));
}
