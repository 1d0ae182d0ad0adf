import { redact } from '../../../core/redact';
import type { Question } from '../parts';
import type { Excerpt } from './excerpt';
import type { LineEdit } from './line-edit';

const MAX_HISTORY_CHARACTERS = 2000;

// Quoting the lines, in place of rewriting the excerpt, keeps the reply short and so quick.
const SYSTEM = `You predict a programmer's next edit. You get their recent edits, oldest first, and an excerpt of the file as it is now.
Give the one small edit in the excerpt that most plainly continues their work, such as the next use of a name that they changed. Never undo their edits.

Answer in this form, with nothing else:
<old_lines>
whole lines, copied exactly from the excerpt, enough to tell the place from any other
</old_lines>
<new_lines>
the lines that take their place
</new_lines>

To add lines, copy the line above them into both parts. If no edit is plainly next, answer NONE.`;

interface NamedEdit extends LineEdit {
  path: string;
}

interface Subject {
  path: string;
  languageId: string;
  excerpt: Excerpt;
  /** Oldest first. */
  edits: NamedEdit[];
}

export function questionFor({ path, languageId, excerpt, edits }: Subject): Question {
  const diffs = edits.map(diffOf);
  while (diffs.length > 1 && diffs.join('').length > MAX_HISTORY_CHARACTERS) diffs.shift();
  const { first, lines, cursorLine } = excerpt;
  const prompt = [
    `<recent_edits>\n${diffs.join('\n\n')}\n</recent_edits>`,
    `${path} (${languageId}), lines ${first + 1} to ${first + lines.length}:\n<excerpt>\n${lines.join('\n')}\n</excerpt>`,
    `The cursor is on line ${cursorLine + 1}:\n${lines[cursorLine - first]}`,
  ];
  return { system: SYSTEM, prompt: prompt.join('\n\n'), maxTokens: 512 };
}

/** An edit is often what takes a credential out of a file. */
function diffOf({ path, line, removed, added }: NamedEdit): string {
  const signed = [...removed.map((text) => `-${redact(text)}`), ...added.map((text) => `+${redact(text)}`)];
  return [`${path}, line ${line + 1}:`, ...signed].join('\n');
}
